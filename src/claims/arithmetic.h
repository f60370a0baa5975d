/* Interval arithmetic: the result holds the operator's value on every choice of members of the
 * operands. It is exact, except that logarithms and fractional powers are rounded outwards.
 *
 * Where the operator lacks a value on some choice, the result is unknown. That is a fault only if
 * it lacks one on every choice, since otherwise narrower operands may yet avoid it. */
#ifndef DIMSAT_CLAIMS_ARITHMETIC_H
#define DIMSAT_CLAIMS_ARITHMETIC_H

#include "claims/claim.h"
#include "claims/interval.h"

/* A stated limit. It has room for the 2^points labellings of the largest class, to the power 4. */
enum { MAX_NUMBER_BITS = 1 << 18 };

typedef enum {
  FAULT_NONE,
  FAULT_DIVISION,      /* by zero */
  FAULT_LOGARITHM,     /* of zero or less */
  FAULT_ROOT,          /* of a negative number */
  FAULT_BINOMIAL,      /* of a fraction, or with a negative number on top */
  FAULT_INDETERMINATE, /* infinite - infinite, 0 * infinite, 1 ^ infinite and the like */
  FAULT_SIZE,          /* over MAX_NUMBER_BITS */
  FAULT_ABSENT         /* a parameter that the class lacks */
} ClaimFault;

/* Applies an operator of arithmetic or a comparison; one with a single operand ignores `b`. `out`
 * must not be an operand. What is rounded gets `precision` bits. */
ClaimFault interval_apply(ClaimOp op, const Interval *a, const Interval *b, long precision,
                          Interval *out);

static inline ClaimFault interval_undefined(Interval *out, ClaimFault fault, bool certainly) {
  out->known = false;
  return certainly ? fault : FAULT_NONE;
}

#endif
