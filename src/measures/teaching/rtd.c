/* The recursive teaching dimension. For k = 1, 2, ... it peels off the targets that k examples tell
 * from the rest. Removing targets makes no other harder, so the order does not matter, and what
 * remains when none is left to peel is a subclass whose td_min is over k. */
#include "measures/analysis.h"
#include "measures/teaching/proofs.h"
#include "measures/teaching/rounds.h"

static Status keep_remainder(const Peeler *peeler, Result *result, int64_t lower) {
  Analysis *analysis = peeler->teaching.analysis;
  size_t words = words_for(analysis->cls->targets.count);
  Word **subclass = &result->witness.subclass;
  if (!*subclass) *subclass = NEW(&analysis->arena, Word, words);
  if (!*subclass) return DIMSAT_NO_MEMORY;
  bits_clear(*subclass, words);
  for (size_t place = 0; place < peeler->left.count; place++)
    bit_set(*subclass, peeler->members[place]);
  result_raise(analysis, result, value_of(lower));
  return DIMSAT_OK;
}

static Status find_plan(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  size_t count = analysis->cls->targets.count;
  Peeler peeler = {0};
  TRY(peeler_open(scratch, analysis, &peeler));
  /* The whole class is a subclass too. */
  Value easiest = analysis_result(analysis, &TD_MIN)->lower;
  if (value_compare(easiest, result->lower) > 0)
    TRY(keep_remainder(&peeler, result, easiest.numerator));
  while (peeler.left.count) {
    int64_t limit = (int64_t)least_open(result, goal);
    if (limit >= goal.ceiling || (result_exact(result) && count > WITNESS_LIMIT)) return DIMSAT_OK;
    TRY(peeler_teach(&peeler, (size_t)limit));
    if (peeler.found == NONE)
      TRY(keep_remainder(&peeler, result, limit + 1));
    else
      peeler_peel(&peeler);
  }
  Status status = DIMSAT_OK;
  if (count <= WITNESS_LIMIT)
    status = teaching_sets_spread(scratch, analysis, &peeler.teaching.sets);
  if (count <= WITNESS_LIMIT && !status)
    status = teaching_sets_keep(analysis, result, peeler.plan, count, &peeler.teaching.sets);
  result_cap(analysis, result, value_of((int64_t)peeler.limit));
  return status;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  /* A plan from a looser goal must not outlive a better upper bound. */
  if (!result_meets(result, goal)) teaching_sets_drop(analysis, result);
  return narrow_with_scratch(find_plan, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  const Witness *witness = &result->witness;
  return (!witness->teaching_sets.count || witness->teaching_sets.count == cls->targets.count) &&
         (witness->subclass || !result->lower.numerator) &&
         teaching_sets_check(scratch, cls, result, TAUGHT_IN_ORDER);
}

static const Inequality RTD_INEQUALITIES[] = {{.lesser = &RTD, .greater = &LDIM}, {0}};

const Measure RTD = {
    .name = "rtd",
    .summary = "recursive teaching dimension",
    .group = MEASURES_OF_TEACHING,
    .cost = 20,
    .inequalities = RTD_INEQUALITIES,
    .bound = bound_by_halving,
    .narrow = narrow,
    .legend = {.subclass = "hardest subclass",
               .teaching_sets =
                   "teaching plan, in which no later target fits an earlier one's examples"},
    .check = check,
    .prove_lower = prove_rtd_lower,
    .prove_upper = prove_rtd_upper,
};
