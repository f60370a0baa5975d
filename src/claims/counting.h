/* The operators of interval_apply that are not monotone, and so wait for operands that are points.
 * The operands must be known. */
#ifndef DIMSAT_CLAIMS_COUNTING_H
#define DIMSAT_CLAIMS_COUNTING_H

#include "claims/arithmetic.h"

/* For whole numbers with n >= 0. It is 0 unless 0 <= k <= n. */
ClaimFault interval_binomial(const Interval *n, const Interval *k, Interval *out);
/* a - b floor(a / b), which has the sign of b. */
ClaimFault interval_remainder(const Interval *a, const Interval *b, Interval *out);

#endif
