/* Both are exact. */
#include "claims/counting.h"

/* Sets `out` to C(n, k), unless that is too large. */
static ClaimFault choose(mpz_srcptr n, mpz_srcptr k, mpz_ptr out) {
  mpz_sub(out, n, k);
  if (mpz_sgn(k) < 0 || mpz_sgn(out) < 0) {
    mpz_set_ui(out, 0);
    return FAULT_NONE;
  }
  mpz_srcptr fewer = mpz_cmp(k, out) < 0 ? k : out;
  /* With k <= n / 2, C(n, k) >= (n / k)^k >= 2^k. */
  if (mpz_cmp_ui(fewer, MAX_NUMBER_BITS) > 0) return FAULT_SIZE;
  unsigned long factors = mpz_get_ui(fewer);
  size_t bits_of_n = mpz_sizeinbase(n, 2);
  size_t bits_of_ratio = bits_of_n - MIN(bits_of_n, mpz_sizeinbase(fewer, 2) + 1);
  if (factors * bits_of_ratio > MAX_NUMBER_BITS) return FAULT_SIZE;
  mpz_bin_ui(out, n, factors);
  return FAULT_NONE;
}

ClaimFault interval_binomial(const Interval *n, const Interval *k, Interval *out) {
  if (!interval_is_point(n) || !interval_is_point(k))
    return interval_undefined(out, FAULT_NONE, false);
  bool are_whole = extended_is_whole(&n->lower) && extended_is_whole(&k->lower);
  if (!are_whole || extended_sign(&n->lower) < 0)
    return interval_undefined(out, FAULT_BINOMIAL, true);
  mpq_t value;
  mpq_init(value);
  ClaimFault fault =
      choose(mpq_numref(n->lower.finite), mpq_numref(k->lower.finite), mpq_numref(value));
  interval_set_rational(out, value);
  mpq_clear(value);
  return fault ? interval_undefined(out, fault, true) : FAULT_NONE;
}

ClaimFault interval_remainder(const Interval *a, const Interval *b, Interval *out) {
  if (!interval_is_point(a) || !interval_is_point(b))
    return interval_undefined(out, FAULT_NONE, false);
  if (interval_holds_zero(b)) return interval_undefined(out, FAULT_DIVISION, true);
  if (!interval_is_finite(a) || !interval_is_finite(b))
    return interval_undefined(out, FAULT_INDETERMINATE, true);
  Extended *value = &out->lower;
  extended_divide(value, &a->lower, &b->lower);
  extended_floor(value, value);
  extended_multiply(value, value, &b->lower);
  extended_subtract(value, &a->lower, value);
  extended_set(&out->upper, value);
  return FAULT_NONE;
}
