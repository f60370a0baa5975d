/* Ranges that take no search to find. */
#include "claims/range.h"

static VariableRange exactly(size_t count) { return range_of_wholes(count, count); }

static VariableRange range_of_parameter(long value) {
  if (value != UNSET) return exactly((size_t)value);
  VariableRange range = exactly(0);
  range.kind = RANGE_ABSENT;
  return range;
}

static VariableRange range_of_hypotheses(const Class *cls) {
  if (!cls->all_hypotheses) return exactly(cls->hypotheses.count);
  VariableRange range = exactly(cls->points);
  range.kind = RANGE_POWERS_OF_TWO;
  return range;
}

VariableRange range_on_class(const Class *cls, ClaimVariable variable) {
  assert(!variable.measure);
  switch (variable.kind) {
  case VARIABLE_POINTS: return exactly(cls->points);
  case VARIABLE_TARGETS: return exactly(cls->targets.count);
  case VARIABLE_HYPOTHESES: return range_of_hypotheses(cls);
  case VARIABLE_N: return range_of_parameter(cls->n);
  case VARIABLE_TARGET_SIZE: return range_of_parameter(cls->m);
  default: return range_of_parameter(cls->M);
  }
}

VariableRange range_on_duals(const Class *cls, ClaimVariable variable) {
  if (variable_is_parameter(variable)) return range_on_class(cls, variable);
  /* A dual exchanges the points and the targets. A finite measure counts points, or steps each of
   * which rules out a target. */
  size_t least = variable.measure ? 0 : 1;
  VariableRange range = range_of_wholes(least, MAX(cls->points, cls->targets.count));
  if (variable.measure && variable.measure->may_be_infinite) range.upper = VALUE_INFINITE;
  return range;
}

VariableRange range_on_subdomains(const Class *cls, ClaimVariable variable) {
  if (variable.measure || variable.duals) return range_on_duals(cls, variable);
  /* A restriction keeps the parameters, and takes a count down to no less than 1 = 2^0. */
  VariableRange range = range_on_class(cls, variable);
  if (variable_is_parameter(variable)) return range;
  range.lower = value_of(range.kind == RANGE_POWERS_OF_TWO ? 0 : 1);
  return range;
}

static void set_power_of_two(Extended *out, Value exponent) {
  extended_set_value(out, value_of(1));
  mpq_mul_2exp(out->finite, out->finite, (mp_bitcnt_t)exponent.numerator);
}

void range_to_interval(VariableRange range, Interval *out) {
  out->known = range.kind != RANGE_ABSENT;
  if (range.kind == RANGE_POWERS_OF_TWO) {
    set_power_of_two(&out->lower, range.lower);
    set_power_of_two(&out->upper, range.upper);
  } else {
    extended_set_value(&out->lower, range.lower);
    extended_set_value(&out->upper, range.upper);
  }
}
