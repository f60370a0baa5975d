/* The teaching dimension of the easiest target. Halving gives an upper bound, and then each smaller
 * size is tried on every target. */
#include "measures/analysis.h"
#include "measures/teaching/proofs.h"
#include "measures/teaching/rounds.h"

/* Each step takes the rarest example, which at least halves the targets. So td_min and rtd are at
 * most log2 of their number. */
static Status teach_by_halving(Arena *scratch, Analysis *analysis, Result *result) {
  const Rows *columns;
  TRY(targets_columns(analysis, &columns));
  Word *left = NEW(scratch, Word, columns->words + analysis->cls->words);
  if (!left) return DIMSAT_NO_MEMORY;
  Word *points = left + columns->words;
  bits_fill(left, columns->width);
  int64_t size = 0;
  for (size_t count = columns->width; count > 1; size++) {
    size_t fewest = count, point = 0;
    Word flip = 0;
    for (size_t x = 0; x < columns->count; x++) {
      size_t ones = bits_count_common(left, rows_at(columns, x), columns->words);
      size_t rarer = MIN(ones, count - ones);
      if (rarer && rarer < fewest) fewest = rarer, point = x, flip = (rarer == ones) - (Word)1;
    }
    for (size_t w = 0; w < columns->words; w++) left[w] &= rows_at(columns, point)[w] ^ flip;
    bit_set(points, point);
    count = fewest;
    if (columns->words > 1) TRY(run_poll(analysis->run));
  }
  TRY(teaching_sets_keep_one(analysis, result, bits_next(left, columns->words, 0), points));
  result_cap(analysis, result, value_of(size));
  /* If one example could single out a target, it was the rarest. */
  result_raise(analysis, result, value_of(MIN(size, 2)));
  return DIMSAT_OK;
}

static Status find_easiest(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  if (!result->witness.teaching_sets.count) TRY(teach_by_halving(scratch, analysis, result));
  Peeler peeler = {.one_suffices = true};
  if (!result_meets(result, goal)) TRY(peeler_open(scratch, analysis, &peeler));
  while (!result_meets(result, goal)) {
    int64_t limit = (int64_t)least_open(result, goal);
    Status status = peeler_teach(&peeler, (size_t)limit);
    if (peeler.found == NONE) {
      TRY(status);
      result_raise(analysis, result, value_of(limit + 1));
      continue;
    }
    const Word *points = rows_at(&peeler.teaching.sets, peeler.found);
    TRY(teaching_sets_keep_one(analysis, result, peeler.found, points));
    result_cap(analysis, result, value_of((int64_t)bits_count(points, analysis->cls->words)));
  }
  return DIMSAT_OK;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_easiest, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  return teaching_sets_check(scratch, cls, result, TAUGHT_ALONE);
}

static const Inequality TD_MIN_INEQUALITIES[] = {{.lesser = &TD_MIN, .greater = &RTD}, {0}};

const Measure TD_MIN = {
    .name = "td_min",
    .summary = "teaching dimension of the easiest target",
    .group = MEASURES_OF_TEACHING,
    .cost = 10,
    .inequalities = TD_MIN_INEQUALITIES,
    .bound = bound_by_halving,
    .narrow = narrow,
    .legend = {.teaching_sets = "easiest target, with a teaching set"},
    .check = check,
    .prove_lower = prove_td_min_lower,
    .prove_upper = prove_td_min_upper,
};
