/* The rationals with plus and minus infinity, of any size. A result may be an operand too. */
#ifndef DIMSAT_CLAIMS_EXTENDED_H
#define DIMSAT_CLAIMS_EXTENDED_H

#include "measures/bounds.h"
#include <gmp.h>

typedef struct {
  int infinity; /* 1 or -1, or 0 for a finite number */
  mpq_t finite; /* 0 for an infinite one */
} Extended;

/* Starts as 0. */
void extended_init(Extended *number);
void extended_clear(Extended *number);

void extended_set(Extended *out, const Extended *number);
void extended_set_rational(Extended *out, mpq_srcptr number);
void extended_set_value(Extended *out, Value value);
/* Infinity times the sign, and 0 for the sign 0. */
void extended_set_infinity(Extended *out, int sign);

static inline int extended_sign(const Extended *number) {
  return number->infinity ? number->infinity : mpq_sgn(number->finite);
}
/* Negative, zero or positive, as a is below, at or above b. */
static inline int extended_compare(const Extended *a, const Extended *b) {
  if (a->infinity || b->infinity) return a->infinity - b->infinity;
  return mpq_cmp(a->finite, b->finite);
}
static inline bool extended_is_whole(const Extended *number) {
  return !number->infinity && mpz_cmp_ui(mpq_denref(number->finite), 1) == 0;
}
/* The length of the numerator or the denominator, whichever is longer. */
size_t extended_bits(const Extended *number);
double extended_to_double(const Extended *number);

void extended_negate(Extended *out, const Extended *number);
void extended_floor(Extended *out, const Extended *number);
void extended_ceiling(Extended *out, const Extended *number);
/* In these two, infinities that oppose each other give 0. That is right for the difference of two
 * sides that are compared; elsewhere the caller must rule it out. */
void extended_add(Extended *out, const Extended *a, const Extended *b);
void extended_subtract(Extended *out, const Extended *a, const Extended *b);
/* These two must have a value: not 0 * infinity, x / 0 or infinity / infinity. */
void extended_multiply(Extended *out, const Extended *a, const Extended *b);
void extended_divide(Extended *out, const Extended *a, const Extended *b);

#endif
