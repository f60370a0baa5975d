/* Finding points by name, with messages for the names that users get wrong. */
#include "input/points.h"

#include "base/spelling.h"
#include "class/class.h"

Status points_add(Arena *arena, Points *points, const char *name) {
  size_t index;
  TRY(names_add(arena, &points->names, name, &index));
  if (index < points->count)
    return run_fail(arena->run, DIMSAT_INVALID, "point \"%s\" is listed twice", excerpt(name).text);
  points->count++;
  return class_check_sparse_limit(arena->run, (double)points->count);
}

Status points_new(Arena *arena, size_t count, const char *const *names, Points *out) {
  *out = (Points){.count = names ? 0 : count};
  for (size_t x = 0; names && x < count; x++) TRY(points_add(arena, out, names[x]));
  return DIMSAT_OK;
}

Status points_find(Run *run, const Points *points, const char *name, size_t *point) {
  assert(points->count && !points->numbers);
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
