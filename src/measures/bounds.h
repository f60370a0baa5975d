/* Values of measures, and intervals that are known to hold them. */
#ifndef DIMSAT_MEASURES_BOUNDS_H
#define DIMSAT_MEASURES_BOUNDS_H

#include "base/run.h"

/* A fraction in lowest terms that is not negative. Infinity is 1/0. */
typedef DimsatValue Value;
#define VALUE_INFINITE ((Value){1, 0})

static inline Value value_of(int64_t whole) { return (Value){whole, 1}; }
static inline bool value_is_infinite(Value value) { return value.denominator == 0; }
/* The denominator must be positive. */
Value value_of_fraction(int64_t numerator, int64_t denominator);
/* Negative, zero or positive, as a is below, at or above b. */
int value_compare(Value a, Value b);
/* Both give INT64_MAX for infinity. */
int64_t value_floor(Value value);
int64_t value_ceiling(Value value);

typedef DimsatGoal Goal;
#define GOAL_EXACT ((Goal){-1, INT64_MAX})

/* Whether an interval tells all that the goal asks. */
bool goal_is_met(Goal goal, Value lower, Value upper);

#endif
