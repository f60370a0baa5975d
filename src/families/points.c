#include "families/points.h"

#include "base/spelling.h"
#include "class/class.h"

Status points_add(Arena *arena, Points *points, const char *name) {
  size_t index;
  TRY(names_add(arena, &points->names, name, &index));
  if (index < points->count)
    return run_fail(arena->run, DIMSAT_INVALID, "point \"%s\" is listed twice", excerpt(name).text);
  return class_check_limits(arena->run, (double)++points->count, 1);
}

Status points_new(Arena *arena, size_t count, const char *const *names, Points *out) {
  *out = (Points){.count = names ? 0 : count};
  for (size_t x = 0; names && x < count; x++) TRY(points_add(arena, out, names[x]));
  return DIMSAT_OK;
}

Status points_find(Run *run, const Points *points, const char *name, size_t *point) {
  const Names *names = &points->names;
  if (!names->list.count) {
    uint64_t number;
    /* Leading zeros suggest a word, which is not the point with that number. */
    bool found = text_to_number(name, points->count - 1, &number) && (*name != '0' || !name[1]);
    *point = (size_t)number;
    if (found) return DIMSAT_OK;
    return run_fail(run, DIMSAT_INVALID, "no point \"%s\"; a domain given as a count is 0 to %zu",
                    excerpt(name).text, points->count - 1);
  }
  *point = names_find(names, name);
  if (*point != NONE) return DIMSAT_OK;
  Spelling spelling = {.typed = name};
  for (size_t x = 0; x < points->count; x++) spelling_offer(&spelling, names->list.at[x]);
  return run_fail(run, DIMSAT_INVALID, "no point \"%s\" in the domain%s", excerpt(name).text,
                  spelling.hint);
}

Status points_agree(Run *run, const Points *points, const Points *other) {
  for (size_t x = 0; x < MIN(points->names.list.count, other->names.list.count); x++) {
    const char *name = points->names.list.at[x], *other_name = other->names.list.at[x];
    if (strcmp(name, other_name) != 0)
      return run_fail(run, DIMSAT_INVALID,
                      "the domains differ: point %zu is both \"%s\" and \"%s\"", x + 1,
                      excerpt(name).text, excerpt(other_name).text);
  }
  return DIMSAT_OK;
}

static void send(Example *map, size_t from, size_t to, bool flip) {
  map[example_of(from, false)] = example_of(to, flip);
  map[example_of(from, true)] = example_of(to, !flip);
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
    TRY(points_find(run, points, to.at[i].text, &y));
    if (moved[x] || hit[y])
      return run_fail(run, DIMSAT_INVALID, "not a permutation: point \"%s\" comes twice",
                      excerpt((hit[y] || !from.count ? to : from).at[i].text).text);
    moved[x] = hit[y] = true;
    send(map, x, y, false);
  }
  for (size_t i = 0; i < from.count; i++) {
    size_t y;
    TRY(points_find(run, points, to.at[i].text, &y));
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
