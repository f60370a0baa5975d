/* Each is computed outright, whatever the goal. */
#include "tests/support/made_up.h"

#include "encodings/unknown_class/quantity.h"
#include "measures/analysis.h"

static bool no_witness(Arena *scratch, const Class *cls, const Result *result) {
  (void)scratch;
  (void)cls;
  (void)result;
  return true;
}

static Status set_value(Analysis *analysis, Result *result, Value value) {
  result_raise(analysis, result, value);
  result_cap(analysis, result, value);
  return DIMSAT_OK;
}

static void bound_weight(const Class *cls, Result *result) {
  result->upper = value_of((int64_t)cls->points);
}

static Status narrow_weight(Analysis *analysis, Goal goal, Result *result) {
  (void)goal;
  const Rows *targets = &analysis->cls->targets;
  size_t weight = 0;
  for (size_t i = 0; i < targets->count; i++)
    weight = MAX(weight, bits_count(rows_at(targets, i), targets->words));
  return set_value(analysis, result, value_of((int64_t)weight));
}

static const Measure MADE_UP_WEIGHT = {.name = "weight",
                                       .cost = 1,
                                       .changed_by_flips = true,
                                       .changed_by_constant_points = true,
                                       .bound = bound_weight,
                                       .narrow = narrow_weight,
                                       .check = no_witness,
                                       .unknown_class = &UNKNOWN_WEIGHT};

static void bound_girth(const Class *cls, Result *result) {
  (void)cls;
  result->lower = value_of(2);
  result->upper = VALUE_INFINITE;
}

static Status narrow_girth(Analysis *analysis, Goal goal, Result *result) {
  (void)goal;
  int64_t targets = (int64_t)analysis->cls->targets.count;
  return set_value(analysis, result, targets == 1 ? VALUE_INFINITE : value_of(targets));
}

static const Measure MADE_UP_GIRTH = {.name = "girth",
                                      .cost = 2,
                                      .may_be_infinite = true,
                                      .bound = bound_girth,
                                      .narrow = narrow_girth,
                                      .check = no_witness};

const Measure *const MADE_UP_MEASURES[] = {&MADE_UP_WEIGHT, &MADE_UP_GIRTH, &VC, NULL};
