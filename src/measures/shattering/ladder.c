/* The threshold dimension: the most points x1, ..., xd on which the targets show all the d + 1
 * patterns 1..10..0. The witness is those points in their order.
 *
 * It adds up over a product: the ladders of the factors can be put end to end, and a ladder's
 * points in one factor are a ladder there. */
#include "encodings/unknown_class/quantity.h"
#include "measures/laws/additive.h"
#include "measures/narrowing.h"
#include "measures/shattering/ladder_search.h"
#include "measures/shattering/rank.h"

static Status keep_ladder(Analysis *analysis, Ladder ladder, Result *result) {
  ExampleSequence *kept = &result->witness.sequence;
  if (ladder.points <= kept->count) return DIMSAT_OK;
  TRY(RESERVE(&analysis->arena, *kept, ladder.points));
  for (size_t i = 0; i < ladder.points; i++)
    kept->at[i] = example_of(ladder.rungs[2 * i + 1], true);
  kept->count = ladder.points;
  result_raise(analysis, result, value_of((int64_t)ladder.points));
  return DIMSAT_OK;
}

static Status find_longest(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  LadderSearch *search;
  Ladder ladder;
  TRY(ladder_search_new(scratch, analysis, NULL, &search));
  Status status = ladder_climb(search, &ladder);
  TRY(keep_ladder(analysis, ladder, result));
  TRY(status);
  if (result_meets(result, goal)) return DIMSAT_OK;
  TRY(cap_by_affine_rank(scratch, analysis, result));
  /* The stride doubles while ladders are found, since the climb may have ended far below. */
  for (size_t stride = 1; !result_meets(result, goal);) {
    size_t points = MIN(least_open(result, goal) + stride, most_open(result, goal));
    TRY(ladder_seek(search, points, &ladder));
    stride = ladder.points ? 2 * stride : (stride + 3) / 4;
    if (ladder.points)
      TRY(keep_ladder(analysis, ladder, result));
    else
      result_cap(analysis, result, value_of((int64_t)points - 1));
  }
  return DIMSAT_OK;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_longest, analysis, goal, result);
}

/* The i for which the row has the label 1 on just the first i points of the sequence, or NONE. */
static size_t pattern_of(const ExampleSequence *sequence, const Word *row) {
  size_t ones = 0;
  for (size_t i = 0; i < sequence->count; i++) {
    if (!bit_get(row, example_point(sequence->at[i]))) continue;
    if (ones < i) return NONE;
    ones++;
  }
  return ones;
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  const ExampleSequence *sequence = &result->witness.sequence;
  size_t points = sequence->count;
  if ((int64_t)points != result->lower.numerator) return false;
  if (!points) return true;
  Word *shown = NEW(scratch, Word, words_for(points + 1));
  if (!shown) return false;
  for (size_t c = 0; c < cls->targets.count; c++) {
    size_t pattern = pattern_of(sequence, rows_at(&cls->targets, c));
    if (pattern != NONE) bit_set(shown, pattern);
  }
  return bits_count(shown, words_for(points + 1)) == points + 1;
}

/* The start of a ladder is a ladder. */
static Status prove_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  const ExampleSequence *sequence = &result->witness.sequence;
  if (sequence->count < bound) return prover_disagree(prover, "a shorter ladder");
  for (size_t i = 0; i < bound; i++)
    write_number(prover, example_point(sequence->at[i]), i + 1 < bound ? ' ' : '\n');
  return DIMSAT_OK;
}

static Status prove_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)result;
  LadderSearch *search;
  Ladder ladder;
  TRY(ladder_search_new(prover->arena, analysis, prover, &search));
  TRY(ladder_seek(search, MIN(bound, prover->cls->points) + 1, &ladder));
  return ladder.points ? prover_disagree(prover, "a longer ladder") : DIMSAT_OK;
}

/* A shattered set is a ladder in any order, and each point of a ladder splits the targets that have
 * the label 1 on those before it. */
static const Inequality LADDER_INEQUALITIES[] = {
    {.lesser = &VC, .greater = &LADDER}, {.lesser = &LADDER, .greater = &ELUDER}, {0}};

const Measure LADDER = {
    .name = "ladder",
    .known_as = "threshold thdim",
    .summary = "threshold dimension",
    .group = MEASURES_OF_SHATTERING,
    .cost = 52,
    .changed_by_flips = true,
    .inequalities = LADDER_INEQUALITIES,
    .bound = bound_by_examples,
    .narrow = narrow,
    .product_law = adds_with_examples,
    .legend = {.sequence = "points on which every pattern 1..10..0 occurs, in their order"},
    .check = check,
    .unknown_class = &UNKNOWN_LADDER,
    .prove_lower = prove_lower,
    .prove_upper = prove_upper,
};
