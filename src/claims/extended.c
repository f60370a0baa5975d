/* Finite arithmetic is GMP's. */
#include "claims/extended.h"

#include <math.h>

void extended_init(Extended *number) {
  number->infinity = 0;
  mpq_init(number->finite);
}

void extended_clear(Extended *number) { mpq_clear(number->finite); }

void extended_set(Extended *out, const Extended *number) {
  out->infinity = number->infinity;
  mpq_set(out->finite, number->finite);
}

void extended_set_rational(Extended *out, mpq_srcptr number) {
  out->infinity = 0;
  mpq_set(out->finite, number);
}

void extended_set_value(Extended *out, Value value) {
  if (value_is_infinite(value)) {
    extended_set_infinity(out, 1);
    return;
  }
  out->infinity = 0;
  mpq_set_si(out->finite, value.numerator, (unsigned long)value.denominator);
}

void extended_set_infinity(Extended *out, int sign) {
  out->infinity = (sign > 0) - (sign < 0);
  mpq_set_ui(out->finite, 0, 1);
}

size_t extended_bits(const Extended *number) {
  size_t numerator = mpz_sizeinbase(mpq_numref(number->finite), 2);
  size_t denominator = mpz_sizeinbase(mpq_denref(number->finite), 2);
  return MAX(numerator, denominator);
}

double extended_to_double(const Extended *number) {
  return number->infinity ? copysign(INFINITY, number->infinity) : mpq_get_d(number->finite);
}

void extended_negate(Extended *out, const Extended *number) {
  out->infinity = -number->infinity;
  mpq_neg(out->finite, number->finite);
}

void extended_floor(Extended *out, const Extended *number) {
  out->infinity = number->infinity;
  mpz_fdiv_q(mpq_numref(out->finite), mpq_numref(number->finite), mpq_denref(number->finite));
  mpz_set_ui(mpq_denref(out->finite), 1);
}

void extended_ceiling(Extended *out, const Extended *number) {
  out->infinity = number->infinity;
  mpz_cdiv_q(mpq_numref(out->finite), mpq_numref(number->finite), mpq_denref(number->finite));
  mpz_set_ui(mpq_denref(out->finite), 1);
}

void extended_add(Extended *out, const Extended *a, const Extended *b) {
  if (a->infinity || b->infinity) {
    extended_set_infinity(out, a->infinity + b->infinity);
    return;
  }
  out->infinity = 0;
  mpq_add(out->finite, a->finite, b->finite);
}

void extended_subtract(Extended *out, const Extended *a, const Extended *b) {
  if (a->infinity || b->infinity) {
    extended_set_infinity(out, a->infinity - b->infinity);
    return;
  }
  out->infinity = 0;
  mpq_sub(out->finite, a->finite, b->finite);
}

void extended_multiply(Extended *out, const Extended *a, const Extended *b) {
  if (a->infinity || b->infinity) {
    int sign = extended_sign(a) * extended_sign(b);
    assert(sign != 0);
    extended_set_infinity(out, sign);
    return;
  }
  out->infinity = 0;
  mpq_mul(out->finite, a->finite, b->finite);
}

void extended_divide(Extended *out, const Extended *a, const Extended *b) {
  assert(extended_sign(b) != 0);
  assert(!a->infinity || !b->infinity);
  if (a->infinity || b->infinity) {
    extended_set_infinity(out, a->infinity * extended_sign(b)); /* finite / infinity is 0 */
    return;
  }
  out->infinity = 0;
  mpq_div(out->finite, a->finite, b->finite);
}
