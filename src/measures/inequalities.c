/* Each inequality passes a lower bound up and an upper bound down, until nothing changes. That
 * ends, because true inequalities have no cycle whose slacks add up to less than 0. */
#include "measures/inequalities.h"

static size_t place_of(const Measure *measure) {
  size_t place = 0;
  while (MEASURES[place] != measure) place++;
  return place;
}

static Value shifted(Value value, int64_t by) {
  return (Value){value.numerator + by * value.denominator, value.denominator};
}

static bool is_fraction(Value value) { return value.denominator > 1; }

/* Returns whether a bound has changed. */
static bool apply(const Inequality *inequality, ImpliedBounds *bounds) {
  ImpliedBounds *lesser = &bounds[place_of(inequality->lesser)];
  ImpliedBounds *greater = &bounds[place_of(inequality->greater)];
  Value lower = shifted(lesser->lower, -inequality->slack);
  Value upper = shifted(greater->upper, inequality->slack);
  if (is_fraction(lower) && !inequality->greater->may_be_fraction)
    lower = value_of(value_ceiling(lower));
  if (is_fraction(upper) && !inequality->lesser->may_be_fraction)
    upper = value_of(value_floor(upper));

  bool raises = value_compare(lower, greater->lower) > 0;
  if (raises) {
    greater->lower = lower;
    greater->lower_from = lesser->lower_from;
  }
  bool caps = value_compare(upper, lesser->upper) < 0;
  if (caps) {
    lesser->upper = upper;
    lesser->upper_from = greater->upper_from;
  }
  return raises || caps;
}

static bool apply_all(const Class *cls, ImpliedBounds *bounds) {
  bool changed = false;
  for (size_t i = 0; i < MEASURE_COUNT; i++)
    for (const Inequality *next = MEASURES[i]->inequalities; next && next->lesser; next++)
      if (!next->holds_for || next->holds_for(cls)) changed |= apply(next, bounds);
  return changed;
}

static ImpliedBounds own_bounds(Analysis *analysis, const Measure *measure) {
  const Result *result = analysis_result(analysis, measure);
  return (ImpliedBounds){
      .lower = result->lower, .upper = result->upper, .lower_from = measure, .upper_from = measure};
}

ImpliedBounds analysis_implied(Analysis *analysis, const Measure *measure) {
  ImpliedBounds own = own_bounds(analysis, measure);
  if (implied_exact(own) || analysis->shard.count || analysis->cls->sparse) return own;
  ImpliedBounds bounds[MEASURE_COUNT];
  for (size_t i = 0; i < MEASURE_COUNT; i++) bounds[i] = own_bounds(analysis, MEASURES[i]);
  while (apply_all(analysis->cls, bounds)) continue;
  ImpliedBounds implied = bounds[place_of(measure)];
  assert(value_compare(implied.lower, implied.upper) <= 0);
  return implied;
}
