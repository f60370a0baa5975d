/* Finding points by name, with messages for the names that users get wrong. */
#include "input/points.h"

#include "base/spelling.h"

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

GridName grid_name(size_t side, size_t point) {
  GridName name;
  snprintf(name.text, sizeof name.text, "r%zuc%zu", point / side, point % side);
  return name;
}

Status points_of_grid(Arena *arena, size_t side, Points *out) {
  *out = (Points){.grid_side = side};
  for (size_t x = 0; x < side * side; x++) TRY(points_add(arena, out, grid_name(side, x).text));
  return DIMSAT_OK;
}

/* A subdomain of a grid keeps n and the names. Other families have n too, but no such names. */
Status points_of_class(Arena *arena, const Class *cls, Points *out) {
  TRY(points_new(arena, cls->points, cls->point_names, out));
  if (cls->n > 0) out->grid_side = (size_t)cls->n;
  return DIMSAT_OK;
}

/* Leading zeros suggest a word, which is not the point with that number. */
static bool is_number_below(const char *name, size_t count, size_t *out) {
  uint64_t number;
  if (!text_to_number(name, count - 1, &number) || (*name == '0' && name[1])) return false;
  *out = (size_t)number;
  return true;
}

Status points_find(Run *run, const Points *points, const char *name, size_t *point) {
  assert(points->count && !points->numbers);
  const Names *names = &points->names;
  if (!names->list.count) {
    if (is_number_below(name, points->count, point)) return DIMSAT_OK;
    return run_fail(run, DIMSAT_INVALID, "no point \"%s\"; a domain given as a count is 0 to %zu",
                    excerpt(name).text, points->count - 1);
  }
  *point = names_find(names, name);
  size_t side = points->grid_side, number;
  if (*point == NONE && side && is_number_below(name, side * side, &number))
    *point = names_find(names, grid_name(side, number).text);
  if (*point != NONE) return DIMSAT_OK;
  Spelling spelling = {.typed = name};
  for (size_t x = 0; x < points->count; x++) spelling_offer(&spelling, names->list.at[x]);
  return run_fail(run, DIMSAT_INVALID, "no point \"%s\" in the domain%s", excerpt(name).text,
                  spelling.hint);
}

Status points_agree(Run *run, const Points *points, const Points *other) {
  for (size_t x = 0; x < MIN(points->names.list.count, other->names.list.count); x++) {
    const char *name = points->names.list.at[x], *other_name = other->names.list.at[x];
    if (points->grid_side && names_find(&points->names, other_name) == NONE) continue;
    if (strcmp(name, other_name) != 0)
      return run_fail(run, DIMSAT_INVALID,
                      "the domains differ: point %zu is both \"%s\" and \"%s\"", x + 1,
                      excerpt(name).text, excerpt(other_name).text);
  }
  return DIMSAT_OK;
}
