/* Sets become rows one at a time, so that repeats take no room. */
#include "input/sets.h"

#include "input/row.h"

Status sets_end(Arena *arena, SetList *sets, const char *name, long size) {
  if (!sets->ends.count) sets->sized = size != UNSET;
  if (sets->sized != (size != UNSET))
    return run_fail(arena->run, DIMSAT_INVALID, "only some concepts have a size; give all or none");
  SetEnd set = {.end = sets->members.count, .size = size};
  if (name) {
    TRY(text_check(arena->run, name));
    set.name = text_keep(arena, &sets->names, name);
    if (!set.name) return DIMSAT_NO_MEMORY;
  }
  return PUSH(arena, sets->ends, set);
}

Status sets_list(const SetList *sets, size_t points, const char *path, Listing *listing) {
  assert(sets->ends.count && points);
  assert(class_within_limits((double)points, (double)sets->ends.count));
  RowBuilder builder = {.listing = listing};
  size_t next = 0;
  for (size_t i = 0; i < sets->ends.count; i++) {
    const SetEnd *set = &sets->ends.at[i];
    bits_clear(builder.row, words_for(points));
    for (; next < set->end; next++) {
      ASSERT_HOT(sets->members.at[next] < points);
      bit_set(builder.row, sets->members.at[next]);
    }
    builder.labels = points;
    TRY(row_end(&builder, set->name, set->size));
  }
  return row_finish(&builder, path);
}
