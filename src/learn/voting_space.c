/* Counting the votes costs the points times the words of the sparse space. */
#include "learn/voting_space.h"

HOT static void count_votes(VotingSpace *space) {
  SparseSpace sparse = space->sparse;
  size_t count = sparse_size(&sparse);
  space->count = count;
  bits_clear(space->members, space->columns->words);
  for (size_t i = 0; i < sparse.count; i++) space->members[sparse.at[i].place] = sparse.at[i].bits;

  for (size_t w = 0; w < words_for(space->points); w++) {
    Word all_ones = 0;
    Word all_zeros = 0;
    size_t end = MIN((w + 1) * WORD_BITS, space->points);
    for (size_t x = w * WORD_BITS; x < end; x++) {
      size_t ones = sparse_ones(&sparse, space->columns, x);
      space->ones[x] = ones;
      all_ones |= (Word)(ones == count) << x % WORD_BITS;
      all_zeros |= (Word)(ones == 0) << x % WORD_BITS;
    }
    space->known.support[w] = all_ones | all_zeros;
    space->known.labels[w] = all_ones & ~all_zeros;
  }
}

Status voting_space_new(Arena *arena, const Rows *columns, VotingSpace *out) {
  *out = (VotingSpace){.columns = columns,
                       .points = columns->count,
                       .members = NEW(arena, Word, columns->words),
                       .ones = NEW(arena, size_t, columns->count)};
  if (!out->members || !out->ones) return DIMSAT_NO_MEMORY;
  TRY(sparse_new(arena, columns, &out->sparse));
  TRY(sample_new(arena, out->points, &out->known));
  sparse_fill(&out->sparse, columns);
  count_votes(out);
  return DIMSAT_OK;
}

void voting_space_set(VotingSpace *space, Sample sample) {
  sparse_fill(&space->sparse, space->columns);
  FOR_EACH_BIT (x, sample.support, words_for(space->points))
    sparse_keep(&space->sparse, space->columns, sample_example(sample, x), &space->sparse);
  count_votes(space);
}

void voting_space_keep(VotingSpace *space, Example example) {
  sparse_keep(&space->sparse, space->columns, example, &space->sparse);
  count_votes(space);
}

void voting_space_set_common(VotingSpace *space, const Word *some, const Word *others) {
  SparseSpace *sparse = &space->sparse;
  sparse->count = 0;
  for (size_t w = 0; w < space->columns->words; w++) {
    Word common = some[w] & others[w];
    if (common) sparse->at[sparse->count++] = (SparseWord){.place = w, .bits = common};
  }
  count_votes(space);
}

void majority_vote(const VotingSpace *space, Word *row) {
  for (size_t x = 0; x < space->points; x++) bit_put(row, x, 2 * space->ones[x] >= space->count);
}
