/* Fractions are compared by cross-multiplying, which also puts 1/0 above every number. Numerators
 * and denominators count points or targets, so the products cannot overflow. */
#include "measures/bounds.h"

static int64_t greatest_common_divisor(int64_t a, int64_t b) {
  while (b) {
    int64_t remainder = a % b;
    a = b;
    b = remainder;
  }
  return a;
}

Value value_of_fraction(int64_t numerator, int64_t denominator) {
  assert(numerator >= 0 && denominator > 0);
  int64_t divisor = greatest_common_divisor(numerator, denominator);
  return (Value){numerator / divisor, denominator / divisor};
}

int value_compare(Value a, Value b) {
  int64_t left = a.numerator * b.denominator;
  int64_t right = b.numerator * a.denominator;
  return (left > right) - (left < right);
}

int64_t value_floor(Value value) {
  return value_is_infinite(value) ? INT64_MAX : value.numerator / value.denominator;
}

int64_t value_ceiling(Value value) {
  if (value_is_infinite(value)) return INT64_MAX;
  return (value.numerator + value.denominator - 1) / value.denominator;
}

bool goal_is_met(Goal goal, Value lower, Value upper) {
  if (value_compare(lower, upper) == 0) return true;
  return value_floor(lower) >= goal.ceiling || value_ceiling(upper) <= goal.floor;
}
