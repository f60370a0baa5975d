/* The teaching dimension of the easiest target.
 *
 * Taking the rarest example again and again at least halves the targets each time, so it singles
 * one out within log2 K examples. Then each smaller size is tried on every target, from below. */
#include "base/pace.h"
#include "encodings/unknown_class/quantity.h"
#include "measures/laws/additive.h"
#include "measures/narrowing.h"
#include "measures/teaching/formulas.h"
#include "measures/teaching/rounds.h"
#include "measures/teaching/teaching_prover.h"
#include "measures/teaching/teaching_sets.h"

/* The example that the fewest targets of the space have, but some. The space has at least two. */
static Example rarest_example(const Rows *columns, const Word *space, size_t size) {
  Example rarest = NO_EXAMPLE;
  size_t fewest = size;
  for (size_t x = 0; x < columns->count; x++) {
    size_t ones = bits_count_common(space, rows_at(columns, x), columns->words);
    size_t minority = MIN(ones, size - ones);
    if (minority == 0 || minority >= fewest) continue;
    fewest = minority;
    rarest = example_of(x, minority == ones);
  }
  assert(fewest <= size / 2);
  return rarest;
}

static Status teach_by_halving(Arena *scratch, Analysis *analysis, Result *result) {
  const Rows *columns;
  TRY(targets_columns(analysis, &columns));
  Word *space = NEW(scratch, Word, columns->words);
  Word *points = NEW(scratch, Word, analysis->cls->words);
  if (!space || !points) return DIMSAT_NO_MEMORY;
  bits_fill(space, columns->width);
  Pace pace = {0};
  int64_t breadth = 0;
  for (size_t size = columns->width; size > 1; size = bits_count(space, columns->words)) {
    TRY(pace_spend(&pace, analysis->run, columns->count * columns->words));
    Example example = rarest_example(columns, space, size);
    const Word *ones = rows_at(columns, example_point(example));
    for (size_t w = 0; w < columns->words; w++)
      space[w] &= word_with_label(ones[w], example_label(example));
    bit_set(points, example_point(example));
    breadth++;
  }
  TRY(teaching_sets_keep_one(analysis, result, bits_next(space, columns->words, 0), points));
  result_cap(analysis, result, value_of(breadth));
  /* If one example could single out a target, it was the rarest. */
  result_raise(analysis, result, value_of(MIN(breadth, 2)));
  return DIMSAT_OK;
}

static Status keep_taught(TeachingRounds *rounds, Result *result) {
  Analysis *analysis = rounds->search.analysis;
  const Word *points = rows_at(&rounds->search.points, rounds->taught);
  TRY(teaching_sets_keep_one(analysis, result, rounds->taught, points));
  result_cap(analysis, result, value_of((int64_t)bits_count(points, analysis->cls->words)));
  return DIMSAT_OK;
}

static Status find_easiest(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  if (!result->witness.teaching_sets.count) TRY(teach_by_halving(scratch, analysis, result));
  if (result_meets(result, goal)) return DIMSAT_OK;
  TeachingRounds rounds;
  TRY(rounds_open(scratch, analysis, result->measure, TEACH_ANY_LEADER, &rounds));
  result_raise(analysis, result, value_of((int64_t)rounds.search.least));
  while (!result_meets(result, goal)) {
    size_t limit = least_open(result, goal);
    Status status = rounds_teach(&rounds, limit);
    /* A set that one worker has found meets the goal, even if another was stopped. */
    if (rounds.taught != NONE) return keep_taught(&rounds, result);
    TRY(status);
    result_raise(analysis, result, value_of((int64_t)limit + 1));
  }
  return DIMSAT_OK;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_easiest, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  return teaching_sets_check(scratch, cls, result, AGAINST_ALL_TARGETS);
}

static Status prove_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  HardSubclass hard;
  TRY(hard_subclass_open(prover, NULL, &hard));
  OrbitProof proof = {
      .measure = result->measure, .bound = bound, .prove = prove_hard_target, .context = &hard};
  return prove_each_orbit(prover, analysis, proof);
}

/* One target needs no more. If there is a witness, it is the first to be tried. */
static Status prove_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  size_t targets = prover->cls->targets.count;
  TeachingProver teaching;
  TRY(teaching_prover_open(prover, teacher_of(result->measure), &teaching));
  for (size_t step = 0; step < targets; step++) {
    size_t target = (first_taught_target(result) + step) % targets;
    bool found;
    TRY(teaching_prover_find(&teaching, target, bound, &found));
    if (!found) continue;
    teaching_prover_write(&teaching, target);
    return DIMSAT_OK;
  }
  return prover_disagree(prover, "that every target needs more examples");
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
    .product_law = adds_with_easiest_target,
    .legend = {.teaching_sets = "easiest target, with a teaching set"},
    .check = check,
    .cnf = &TD_MIN_CNF,
    .unknown_class = &UNKNOWN_TD_MIN,
    .prove_lower = prove_lower,
    .prove_upper = prove_upper,
};
