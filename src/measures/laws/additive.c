/* Narrows the factors one after another, each only as far as the total needs. */
#include "measures/laws/additive.h"

#include "measures/laws/joined.h"

/* `shared` is a part of each factor's value that the product counts only once. */
static TotalBounds total_bounds(AnalysedParts *factors, const Measure *measure, int64_t shared) {
  TotalBounds total = {shared, shared};
  for (size_t f = 0; f < factors->decomposition.count; f++) {
    const Result *result = part_result(factors, f, measure);
    total.lower += value_floor(result->lower) - shared;
    total.upper += value_ceiling(result->upper) - shared;
  }
  return total;
}

/* A first witness in each, so that there is one for the product if a hard factor is stopped. */
static Status start_factors(AnalysedParts *factors, const Measure *measure) {
  for (size_t f = 0; f < factors->decomposition.count; f++) {
    bool is_trivial = value_ceiling(part_result(factors, f, measure)->upper) <= 1;
    Goal at_least_one = {.floor = 0, .ceiling = 1};
    TRY(part_narrow(factors, f, measure, is_trivial ? GOAL_EXACT : at_least_one));
  }
  return DIMSAT_OK;
}

static Status narrow_factors(AnalysedParts *factors, const Measure *measure, int64_t shared,
                             Goal goal) {
  for (size_t f = 0; f < factors->decomposition.count; f++) {
    TotalBounds total = total_bounds(factors, measure, shared);
    if (goal_is_met(goal, value_of(total.lower), value_of(total.upper))) break;
    Goal for_factor = goal_for_term(goal, total, part_result(factors, f, measure));
    TRY(part_narrow(factors, f, measure, for_factor));
  }
  return DIMSAT_OK;
}

/* A witness goes with both bounds, so the result is replaced whole or not at all. */
static Status keep_total(AnalysedParts *factors, int64_t shared, WitnessJoin *join,
                         Result *result) {
  TotalBounds total = total_bounds(factors, result->measure, shared);
  Result joined = {
      .measure = result->measure, .lower = value_of(total.lower), .upper = value_of(total.upper)};
  Run overtime = run_overtime(factors->whole->run, 0);
  Arena scratch = arena_open(&overtime);
  Status status = join(&scratch, factors, &joined);
  arena_close(&scratch);
  TRY(status);
  if (value_compare(joined.lower, result->lower) < 0) return DIMSAT_OK;
  if (value_compare(joined.upper, result->upper) > 0) return DIMSAT_OK;
  result->lower = joined.lower;
  result->upper = joined.upper;
  result->witness = joined.witness;
  return DIMSAT_OK;
}

static Status add_up(AnalysedParts *factors, int64_t shared, WitnessJoin *join, Goal goal,
                     Result *result) {
  Status status = narrow_factors(factors, result->measure, shared, goal);
  /* A factor that ran out of memory may have lost its first witness. */
  if (status == DIMSAT_NO_MEMORY || (status && !stopped_early(status))) return status;
  TRY(keep_total(factors, shared, join, result));
  return status;
}

static Status start_and_add_up(AnalysedParts *factors, WitnessJoin *join, Goal goal,
                               Result *result) {
  TRY(start_factors(factors, result->measure));
  return add_up(factors, 0, join, goal, result);
}

Status adds_with_examples(AnalysedParts *factors, Goal goal, Result *result) {
  return start_and_add_up(factors, join_examples, goal, result);
}

Status adds_with_easiest_target(AnalysedParts *factors, Goal goal, Result *result) {
  return start_and_add_up(factors, join_easiest, goal, result);
}

Status adds_with_hardest_target(AnalysedParts *factors, Goal goal, Result *result) {
  return start_and_add_up(factors, join_hardest, goal, result);
}

/* No start: a factor that a first goal happened to settle would be left without its plan. */
Status adds_with_subclass_and_plan(AnalysedParts *factors, Goal goal, Result *result) {
  return add_up(factors, 0, join_plans, goal, result);
}

Status adds_with_tree(AnalysedParts *factors, Goal goal, Result *result) {
  return start_and_add_up(factors, join_trees, goal, result);
}

Status adds_but_for_yes(AnalysedParts *factors, Goal goal, Result *result) {
  return add_up(factors, 1, join_trees, goal, result);
}
