/* The operators of interval_apply that can leave the rationals. The operands must be known. */
#ifndef DIMSAT_CLAIMS_POWERS_H
#define DIMSAT_CLAIMS_POWERS_H

#include "claims/arithmetic.h"

ClaimFault interval_power(const Interval *base, const Interval *exponent, long precision,
                          Interval *out);
/* `op` is OP_LOG2 or OP_LN. */
ClaimFault interval_logarithm(ClaimOp op, const Interval *number, long precision, Interval *out);

#endif
