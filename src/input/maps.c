/* Maps between points, as users write them. Each form becomes a list of points with their images,
 * which is checked to be a permutation. */
#include "input/points.h"

#include "base/spelling.h"

static void send(Example *map, size_t from, size_t to, bool flip) {
  map[example_of(from, false)] = example_of(to, flip);
  map[example_of(from, true)] = example_of(to, !flip);
}

/* "~b" is the point b with its label flipped, unless a point has that very name. */
static Status find_image(Run *run, const Points *points, const char *text, size_t *point,
                         bool *flip) {
  *flip = text[0] == '~' && points_find(run, points, text, point) != DIMSAT_OK;
  return points_find(run, points, *flip ? text + 1 : text, point);
}

/* Sends from[i], or else point i, to to[i]. */
static Status send_all(Arena *arena, const Points *points, Texts from, Texts to, Example *map) {
  Run *run = arena->run;
  if (!from.count && to.count != points->count)
    return run_fail(run, DIMSAT_INVALID,
                    "a permutation lists the images of all %zu points, not of %zu; write a cycle "
                    "as \"(a b c)\"",
                    points->count, to.count);
  bool *moved = NEW(arena, bool, points->count), *hit = NEW(arena, bool, points->count);
  if (!moved || !hit) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < to.count; i++) {
    size_t x = i, y;
    if (from.count) TRY(points_find(run, points, from.at[i].text, &x));
    bool flip;
    TRY(find_image(run, points, to.at[i].text, &y, &flip));
    if (moved[x] || hit[y]) {
      Text repeated = hit[y] ? to.at[i] : from.at[i];
      return run_fail(run, DIMSAT_INVALID, "not a permutation: point \"%s\" comes twice",
                      excerpt(repeated.text).text);
    }
    moved[x] = hit[y] = true;
    send(map, x, y, flip);
  }
  for (size_t i = 0; i < from.count; i++) {
    size_t y;
    bool flip;
    TRY(find_image(run, points, to.at[i].text, &y, &flip));
    if (!moved[y])
      return run_fail(run, DIMSAT_INVALID, "not a permutation: point \"%s\" has no image",
                      excerpt(to.at[i].text).text);
  }
  return DIMSAT_OK;
}

static Status parse_cycles(Arena *arena, const char *text, Texts *from, Texts *to) {
  for (const char *at = text; *at; at += strspn(at, " ,")) {
    size_t length = strcspn(at + 1, "()"), first = from->count;
    if (*at == '(' && at[length + 1] == ')') {
      char *inside = arena_print(arena, "%.*s", (int)length, at + 1);
      if (!inside) return DIMSAT_NO_MEMORY;
      TRY(texts_split(arena, (Text){inside, 0}, ", ", from));
    }
    if (from->count == first)
      return run_fail(arena->run, DIMSAT_INVALID,
                      "\"%s\" is not a product of cycles such as \"(a b c)(d e)\"",
                      excerpt(text).text);
    for (size_t i = first; i < from->count; i++)
      TRY(PUSH(arena, *to, from->at[i + 1 < from->count ? i + 1 : first]));
    at += length + 2;
  }
  return DIMSAT_OK;
}

static Status fill_map(Arena *arena, const Points *points, const MapText *given, Example *map) {
  const char *text = given->text.text;
  bool rotation = text && !strcmp(text, "rotation");
  bool complement = text && !strcmp(text, "complement");
  for (size_t x = 0; x < points->count; x++)
    send(map, x, (x + rotation) % points->count, complement);
  if (rotation || complement) return DIMSAT_OK;
  if (!text) return send_all(arena, points, given->from, given->to, map);
  Texts from = {0}, to = {0};
  TRY(*text == '(' ? parse_cycles(arena, text, &from, &to)
                   : texts_split(arena, given->text, strchr(text, ',') ? "," : " ", &to));
  if (from.count || to.count > 1 || points->count == 1)
    return send_all(arena, points, from, to, map);
  Spelling spelling = {.typed = text};
  spelling_offer(&spelling, "rotation");
  spelling_offer(&spelling, "complement");
  return run_fail(arena->run, DIMSAT_INVALID,
                  "\"%s\" is not rotation, complement or a permutation of the points%s",
                  excerpt(text).text, spelling.hint);
}

Status permutation_resolve(Arena *arena, const Points *points, const MapText *map, Group *group) {
  Arena scratch = arena_open(arena->run);
  Example *images = NEW(&scratch, Example, 2 * points->count);
  Status status = images ? fill_map(&scratch, points, map, images) : DIMSAT_NO_MEMORY;
  if (!status) status = group_add(arena, group, images);
  arena_close(&scratch);
  return status;
}

Status permutation_parse(Arena *arena, const Points *points, const char *text, Group *group) {
  return permutation_resolve(arena, points, &(MapText){.text = {text, 0}}, group);
}
