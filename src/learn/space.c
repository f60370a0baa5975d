#include "learn/space.h"

HOT static void count_votes(Space *space) {
  const Word *members = space->members;
  size_t busy = 0;
  space->count = 0;
  for (size_t w = 0; w < space->columns->words; w++) {
    space->count += word_count(members[w]);
    if (members[w]) space->busy[busy++] = w;
  }
  for (size_t x = 0; x < space->points; x++) {
    const Word *column = rows_at(space->columns, x);
    size_t ones = 0;
    for (size_t i = 0; i < busy; i++)
      ones += word_count(column[space->busy[i]] & members[space->busy[i]]);
    space->ones[x] = ones;
    bit_put(space->known.support, x, !ones || ones == space->count);
    bit_put(space->known.labels, x, ones && ones == space->count);
  }
}

Status space_new(Arena *arena, const Rows *columns, Space *out) {
  *out = (Space){.columns = columns,
                 .points = columns->count,
                 .members = NEW(arena, Word, columns->words),
                 .ones = NEW(arena, size_t, columns->count),
                 .busy = NEW(arena, size_t, columns->words)};
  if (!out->members || !out->ones || !out->busy) return DIMSAT_NO_MEMORY;
  TRY(sample_new(arena, out->points, &out->known));
  space_set(out, out->known);
  return DIMSAT_OK;
}

HOT static void select_members(Space *space, Sample sample) {
  bits_fill(space->members, space->columns->width);
  FOR_EACH_BIT (x, sample.support, words_for(space->points))
    columns_filter(space->columns, sample_example(sample, x), space->members);
}

void space_set(Space *space, Sample sample) {
  select_members(space, sample);
  count_votes(space);
}

void space_keep(Space *space, Example example) {
  columns_filter(space->columns, example, space->members);
  count_votes(space);
}

void space_set_common(Space *space, const Word *some, const Word *others) {
  for (size_t w = 0; w < space->columns->words; w++) space->members[w] = some[w] & others[w];
  count_votes(space);
}

void space_majority(const Space *space, Word *row) {
  for (size_t x = 0; x < space->points; x++) bit_put(row, x, 2 * space->ones[x] >= space->count);
}
