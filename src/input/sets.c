#include "input/sets.h"

#include <stdlib.h>

_Static_assert(MAX_POINTS - 1 <= UINT16_MAX, "a member is the index of a point");

Status sets_add_member(Sets *sets, const char *name, size_t line) {
  size_t index;
  TRY(names_add(sets->arena, &sets->mentioned, name, &index));
  if (index == sets->lines.count) {
    TRY(class_check_limits(sets->arena->run, (double)index + 1, 1));
    TRY(PUSH(sets->arena, sets->lines, line));
  }
  return PUSH(sets->arena, sets->members, (uint16_t)index);
}

Status sets_end(Sets *sets, const char *name, long size, size_t line) {
  const char *copy = name ? text_keep(sets->arena, &sets->names, name) : NULL;
  if (name && !copy) return DIMSAT_NO_MEMORY;
  return PUSH(sets->arena, sets->ends, (SetEnd){sets->members.count, line, copy, size});
}

/* The point that each mentioned name stands for. */
static Status find_points(const Sets *sets, const Description *d, const Points *points,
                          size_t **out) {
  *out = NEW(sets->arena, size_t, sets->lines.count);
  if (!*out) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < sets->lines.count; i++)
    TRY(description_blame(d, sets->lines.at[i],
                          points_find(d->run, points, sets->mentioned.list.at[i], *out + i)));
  return DIMSAT_OK;
}

Status sets_to_rows(const Sets *sets, const Description *d, const Points *points, RowReader *rows) {
  size_t *point, next = 0;
  TRY(find_points(sets, d, points, &point));
  TRY(description_blame(
      d, d->lines.source,
      class_check_limits(d->run, (double)points->count, (double)sets->ends.count)));
  for (size_t i = 0; i < sets->ends.count; i++) {
    const SetEnd *set = &sets->ends.at[i];
    bits_clear(rows->row, words_for(points->count));
    while (next < set->end) bit_set(rows->row, point[sets->members.at[next++]]);
    rows->labels = points->count;
    TRY(description_blame(d, set->line, row_end(rows, set->name, set->size)));
  }
  return DIMSAT_OK;
}

Status sets_to_edges(const Sets *sets, Description *d, const Points *points) {
  size_t *point;
  TRY(find_points(sets, d, points, &point));
  for (size_t i = 0; i < sets->ends.count; i++) {
    const SetEnd *set = &sets->ends.at[i];
    if (set->end != 2 * i + 2 || set->size != UNSET)
      return DESCRIPTION_REFUSE(d, set->line, "an edge is two vertices, as in [a, b]");
    const uint16_t *ends = &sets->members.at[2 * i];
    TRY(PUSH(&d->arena, d->parameters.edges,
             (VertexPair){(uint32_t)point[ends[0]], (uint32_t)point[ends[1]]}));
  }
  return DIMSAT_OK;
}

static int compare_numerals(const void *left, const void *right) {
  const char *a = *(const char *const *)left, *b = *(const char *const *)right;
  return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? -1 : 1;
}

Status sets_to_points(const Sets *sets, Arena *arena, Points *out) {
  size_t count = sets->mentioned.list.count;
  const char **names = NEW(sets->arena, const char *, count);
  if (!names) return DIMSAT_NO_MEMORY;
  bool numerals = true;
  for (size_t i = 0; i < count; i++) {
    uint64_t value;
    names[i] = sets->mentioned.list.at[i];
    numerals = numerals && text_to_number(names[i], UINT64_MAX, &value);
  }
  if (numerals) qsort(names, count, sizeof *names, compare_numerals);
  return points_new(arena, count, names, out);
}
