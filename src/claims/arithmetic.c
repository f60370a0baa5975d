/* The operators here are monotone in each operand on either side of 0, so the ends of the result
 * come from ends of the operands. */
#include "claims/arithmetic.h"

#include "claims/counting.h"
#include "claims/powers.h"

static ClaimFault indeterminate(const Interval *a, const Interval *b, Interval *out) {
  bool certainly = interval_is_point(a) && interval_is_point(b);
  return interval_undefined(out, FAULT_INDETERMINATE, certainly);
}

static bool may_be_infinity(const Interval *interval, int sign) {
  return interval_end(interval, sign > 0)->infinity == sign;
}

/* Whether a + sign * b may be the sum of two opposite infinities. */
static bool infinities_may_cancel(const Interval *a, int sign, const Interval *b) {
  if (may_be_infinity(a, 1) && may_be_infinity(b, -sign)) return true;
  return may_be_infinity(a, -1) && may_be_infinity(b, sign);
}

static ClaimFault add(const Interval *a, const Interval *b, Interval *out) {
  if (infinities_may_cancel(a, 1, b)) return indeterminate(a, b, out);
  extended_add(&out->lower, &a->lower, &b->lower);
  extended_add(&out->upper, &a->upper, &b->upper);
  return FAULT_NONE;
}

/* As a subtraction, but always defined: an infinity is equal to itself. */
static ClaimFault compare(const Interval *a, const Interval *b, Interval *out) {
  extended_subtract(&out->lower, &a->lower, &b->upper);
  extended_subtract(&out->upper, &a->upper, &b->lower);
  return FAULT_NONE;
}

static ClaimFault subtract(const Interval *a, const Interval *b, Interval *out) {
  if (infinities_may_cancel(a, -1, b)) return indeterminate(a, b, out);
  return compare(a, b, out);
}

/* For an operator whose direction depends on the signs: tries the four pairs of ends. */
static ClaimFault span_corners(void (*apply)(Extended *, const Extended *, const Extended *),
                               const Interval *a, const Interval *b, Interval *out) {
  Extended corner;
  extended_init(&corner);
  out->known = false;
  for (int a_upper = 0; a_upper <= 1; a_upper++)
    for (int b_upper = 0; b_upper <= 1; b_upper++) {
      apply(&corner, interval_end(a, a_upper), interval_end(b, b_upper));
      interval_include(out, &corner);
    }
  extended_clear(&corner);
  return FAULT_NONE;
}

static ClaimFault multiply(const Interval *a, const Interval *b, Interval *out) {
  if (interval_holds_zero(a) && !interval_is_finite(b)) return indeterminate(a, b, out);
  if (interval_holds_zero(b) && !interval_is_finite(a)) return indeterminate(a, b, out);
  return span_corners(extended_multiply, a, b, out);
}

static ClaimFault divide(const Interval *a, const Interval *b, Interval *out) {
  if (interval_holds_zero(b)) return interval_undefined(out, FAULT_DIVISION, interval_is_point(b));
  if (!interval_is_finite(a) && !interval_is_finite(b)) return indeterminate(a, b, out);
  return span_corners(extended_divide, a, b, out);
}

static const Extended *smaller(const Extended *a, const Extended *b) {
  return extended_compare(a, b) < 0 ? a : b;
}

static const Extended *larger(const Extended *a, const Extended *b) {
  return extended_compare(a, b) > 0 ? a : b;
}

/* max(a, -a), which is also at least 0. */
static ClaimFault absolute(const Interval *a, Interval *out) {
  extended_negate(&out->lower, &a->upper);
  extended_negate(&out->upper, &a->lower);
  interval_set(out, larger(&a->lower, &out->lower), larger(&a->upper, &out->upper));
  if (extended_sign(&out->lower) < 0) extended_set_value(&out->lower, value_of(0));
  return FAULT_NONE;
}

static ClaimFault apply(ClaimOp op, const Interval *a, const Interval *b, long precision,
                        Interval *out) {
  switch (op) {
  case OP_ADD: return add(a, b, out);
  case OP_SUBTRACT: return subtract(a, b, out);
  case OP_MULTIPLY: return multiply(a, b, out);
  case OP_DIVIDE: return divide(a, b, out);
  case OP_POWER: return interval_power(a, b, precision, out);
  case OP_LOG2:
  case OP_LN: return interval_logarithm(op, a, precision, out);
  case OP_ABS: return absolute(a, out);
  case OP_BINOMIAL: return interval_binomial(a, b, out);
  case OP_MOD: return interval_remainder(a, b, out);
  case OP_NEGATE:
    extended_negate(&out->lower, &a->upper);
    extended_negate(&out->upper, &a->lower);
    return FAULT_NONE;
  case OP_MIN:
    interval_set(out, smaller(&a->lower, &b->lower), smaller(&a->upper, &b->upper));
    return FAULT_NONE;
  case OP_MAX:
    interval_set(out, larger(&a->lower, &b->lower), larger(&a->upper, &b->upper));
    return FAULT_NONE;
  case OP_CEIL:
    extended_ceiling(&out->lower, &a->lower);
    extended_ceiling(&out->upper, &a->upper);
    return FAULT_NONE;
  case OP_FLOOR:
    extended_floor(&out->lower, &a->lower);
    extended_floor(&out->upper, &a->upper);
    return FAULT_NONE;
  default: assert(op_is_comparison(op)); return compare(a, b, out);
  }
}

ClaimFault interval_apply(ClaimOp op, const Interval *a, const Interval *b, long precision,
                          Interval *out) {
  assert(out != a && out != b);
  out->known = a->known && b->known;
  if (!out->known) return FAULT_NONE;
  ClaimFault fault = apply(op, a, b, precision, out);
  if (!out->known) return fault;
  ASSERT_HOT(extended_compare(&out->lower, &out->upper) <= 0);
  if (interval_bits(out) <= MAX_NUMBER_BITS) return FAULT_NONE;
  return interval_undefined(out, FAULT_SIZE, interval_is_point(out));
}
