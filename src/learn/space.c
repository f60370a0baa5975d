#include "learn/space.h"

/* Derives all the rest from `sparse`. */
HOT static void count_votes(Space *space) {
  Sparse set = space->sparse;
  size_t count = space->count = bits_count(set.bits, set.count);
  bits_clear(space->members, space->columns->words);
  for (size_t i = 0; i < set.count; i++) space->members[set.places[i]] = set.bits[i];
  for (size_t w = 0; w < words_for(space->points); w++) {
    Word all = 0, none = 0;
    for (size_t x = w * WORD_BITS; x < MIN((w + 1) * WORD_BITS, space->points); x++) {
      const Word *column = rows_at(space->columns, x);
      size_t ones = 0;
      for (size_t i = 0; i < set.count; i++)
        ones += word_count(column[set.places[i]] & set.bits[i]);
      space->ones[x] = ones;
      all |= (Word)(ones == count) << x % WORD_BITS;
      none |= (Word)!ones << x % WORD_BITS;
    }
    space->known.support[w] = all | none;
    space->known.labels[w] = all & ~none;
  }
}

Status space_new(Arena *arena, const Rows *columns, Space *out) {
  *out = (Space){.columns = columns,
                 .points = columns->count,
                 .members = NEW(arena, Word, columns->words),
                 .ones = NEW(arena, size_t, columns->count)};
  if (!out->members || !out->ones) return DIMSAT_NO_MEMORY;
  TRY(sparse_new(arena, columns, &out->sparse));
  TRY(sample_new(arena, out->points, &out->known));
  space_set(out, out->known);
  return DIMSAT_OK;
}

void space_set(Space *space, Sample sample) {
  sparse_fill(&space->sparse, space->columns);
  FOR_EACH_BIT (x, sample.support, words_for(space->points))
    sparse_keep(space->sparse, space->columns, sample_example(sample, x), &space->sparse);
  count_votes(space);
}

void space_keep(Space *space, Example example) {
  sparse_keep(space->sparse, space->columns, example, &space->sparse);
  count_votes(space);
}

void space_set_common(Space *space, const Word *some, const Word *others) {
  Sparse *set = &space->sparse;
  set->count = 0;
  for (size_t w = 0; w < space->columns->words; w++) {
    set->places[set->count] = w;
    set->bits[set->count] = some[w] & others[w];
    set->count += set->bits[set->count] != 0;
  }
  count_votes(space);
}

void space_majority(const Space *space, Word *row) {
  for (size_t x = 0; x < space->points; x++) bit_put(row, x, 2 * space->ones[x] >= space->count);
}
