/* Whole powers and exact roots are computed in the rationals. The rest is MPFR's, with every step
 * rounded away from the true value's side. MPFR rounds correctly, so a result that is
 * representable, such as log2(8) or ln(1), comes out as a point. */
#include "claims/powers.h"

#include <mpfr.h>

/* Up to this length, the two parts of an exponent fit a long on any machine. */
enum { SHORT_EXPONENT_BITS = 30 };

static mpfr_rnd_t rounding(bool upwards) { return upwards ? MPFR_RNDU : MPFR_RNDD; }

/* MPFR keeps its constants for each thread, and they would outlive a worker. */
static void forget_constants(void) { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }

static void bound_logarithm(ClaimOp op, const Extended *number, bool upwards, long precision,
                            Extended *out) {
  extended_set_infinity(out, number->infinity);
  if (number->infinity) return;
  mpfr_t real;
  mpfr_init2(real, precision);
  mpfr_set_q(real, number->finite, rounding(upwards));
  if (op == OP_LN)
    mpfr_log(real, real, rounding(upwards));
  else
    mpfr_log2(real, real, rounding(upwards));
  mpfr_get_q(out->finite, real);
  mpfr_clear(real);
}

ClaimFault interval_logarithm(ClaimOp op, const Interval *number, long precision, Interval *out) {
  if (extended_sign(&number->lower) <= 0)
    return interval_undefined(out, FAULT_LOGARITHM, extended_sign(&number->upper) <= 0);
  bound_logarithm(op, &number->lower, false, precision, &out->lower);
  bound_logarithm(op, &number->upper, true, precision, &out->upper);
  forget_constants();
  return FAULT_NONE;
}

/* ---- Powers. Each of these adds its values to an `out` that starts unknown. */

static void include_whole_power(Interval *out, const Extended *base, long exponent) {
  Extended power;
  extended_init(&power);
  if (!base->infinity) {
    unsigned long times = (unsigned long)(exponent < 0 ? -exponent : exponent);
    mpz_pow_ui(mpq_numref(power.finite), mpq_numref(base->finite), times);
    mpz_pow_ui(mpq_denref(power.finite), mpq_denref(base->finite), times);
    if (exponent < 0) mpq_inv(power.finite, power.finite);
  } else if (exponent > 0) {
    power.infinity = exponent % 2 ? base->infinity : 1;
  }
  interval_include(out, &power);
  extended_clear(&power);
}

static void include_infinity_or_zero(Interval *out, bool infinite) {
  Extended number;
  extended_init(&number);
  number.infinity = infinite;
  interval_include(out, &number);
  extended_clear(&number);
}

/* x^k is monotone on each side of 0. */
static ClaimFault whole_power(const Interval *base, long exponent, Interval *out) {
  bool is_point = interval_is_point(base);
  bool holds_zero = interval_holds_zero(base);
  if (exponent < 0 && holds_zero) return interval_undefined(out, FAULT_DIVISION, is_point);
  if (exponent == 0 && !interval_is_finite(base))
    return interval_undefined(out, FAULT_INDETERMINATE, is_point);
  include_whole_power(out, &base->lower, exponent);
  include_whole_power(out, &base->upper, exponent);
  if (exponent > 0 && holds_zero) include_infinity_or_zero(out, false);
  return FAULT_NONE;
}

/* (a/b)^(p/q), if a and b are q-th powers. */
static bool exact_power(const Extended *base, const Extended *exponent, Interval *out) {
  if (extended_bits(exponent) > SHORT_EXPONENT_BITS) return false;
  unsigned long degree = mpz_get_ui(mpq_denref(exponent->finite));
  Extended root;
  extended_init(&root);
  bool exact = mpz_root(mpq_numref(root.finite), mpq_numref(base->finite), degree) &&
               mpz_root(mpq_denref(root.finite), mpq_denref(base->finite), degree);
  if (exact) include_whole_power(out, &root, mpz_get_si(mpq_numref(exponent->finite)));
  extended_clear(&root);
  return exact;
}

/* x^y, for x >= 0, is monotone in each of x and y. The directions vary, so each pair of ends is
 * rounded both ways. */
static void rounded_power(const Interval *base, const Interval *exponent, long precision,
                          Interval *out) {
  mpfr_t x, y, power;
  mpfr_inits2(precision, x, y, power, (mpfr_ptr)NULL);
  Extended corner;
  extended_init(&corner);
  for (int x_upper = 0; x_upper <= 1; x_upper++)
    for (int y_upper = 0; y_upper <= 1; y_upper++) {
      mpfr_set_q(x, interval_end(base, x_upper)->finite, rounding(x_upper));
      mpfr_set_q(y, interval_end(exponent, y_upper)->finite, rounding(y_upper));
      for (int upwards = 0; upwards <= 1; upwards++) {
        mpfr_pow(power, x, y, rounding(upwards));
        mpfr_get_q(corner.finite, power);
        interval_include(out, &corner);
      }
    }
  extended_clear(&corner);
  mpfr_clears(x, y, power, (mpfr_ptr)NULL);
  forget_constants();
}

/* 1 if the whole interval is above the number, -1 if it is below, and otherwise 0. */
static int side_of(const Interval *interval, long number) {
  const Extended *lower = &interval->lower;
  const Extended *upper = &interval->upper;
  bool above = lower->infinity ? lower->infinity > 0 : mpq_cmp_si(lower->finite, number, 1) > 0;
  bool below = upper->infinity ? upper->infinity < 0 : mpq_cmp_si(upper->finite, number, 1) < 0;
  return above - below;
}

/* With an infinite operand, x^y = exp(y ln x) is infinity or 0, by the sign of y ln x. An operand
 * that is only perhaps infinite leaves the result unknown. */
static ClaimFault limit_power(const Interval *base, const Interval *exponent, Interval *out) {
  bool infinite_base = base->lower.infinity > 0;
  bool infinite_exponent = interval_is_point(exponent) && exponent->lower.infinity;
  if (!infinite_base && !infinite_exponent) return FAULT_NONE;
  int sign = side_of(exponent, 0) * side_of(base, 1);
  bool points = interval_is_point(base) && interval_is_point(exponent);
  if (sign == 0) return interval_undefined(out, FAULT_INDETERMINATE, points);
  include_infinity_or_zero(out, sign > 0);
  return FAULT_NONE;
}

/* A base of b + 1 bits to the power k has at least k * b bits. Checked before the work is done. */
static bool may_be_too_large(const Interval *base, const Interval *exponent) {
  size_t bits_per_factor = MAX(interval_bits(base) - 1, 1);
  long most = MAX_NUMBER_BITS / (long)bits_per_factor;
  if (mpq_cmp_si(exponent->upper.finite, most, 1) > 0) return true;
  return mpq_cmp_si(exponent->lower.finite, -most, 1) < 0;
}

ClaimFault interval_power(const Interval *base, const Interval *exponent, long precision,
                          Interval *out) {
  out->known = false;
  bool points = interval_is_point(base) && interval_is_point(exponent);
  if (may_be_too_large(base, exponent)) return interval_undefined(out, FAULT_SIZE, points);
  if (interval_is_point(exponent) && extended_is_whole(&exponent->lower))
    return whole_power(base, mpz_get_si(mpq_numref(exponent->lower.finite)), out);

  int least_sign = extended_sign(&base->lower);
  bool finite = interval_is_finite(base) && interval_is_finite(exponent);
  if (least_sign < 0)
    return interval_undefined(out, finite ? FAULT_ROOT : FAULT_INDETERMINATE, points);
  if (least_sign == 0 && extended_sign(&exponent->lower) <= 0)
    return interval_undefined(out, FAULT_DIVISION, points);
  if (!finite) return limit_power(base, exponent, out);
  if (points && exact_power(&base->lower, &exponent->lower, out)) return FAULT_NONE;
  rounded_power(base, exponent, precision, out);
  return FAULT_NONE;
}
