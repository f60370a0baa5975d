/* How near a claim is to changing its verdict. It guides local search, and decides nothing. */
#ifndef DIMSAT_CLAIMS_MARGIN_H
#define DIMSAT_CLAIMS_MARGIN_H

#include "claims/evaluator.h"

/* On the class of the last decision: positive where the claim is true and negative where it is
 * false, and about as large as its comparisons' sides would have to move to change that. NaN where
 * all that matters is undefined. It computes the measures exactly. */
Status claim_margin(Evaluator *evaluator, double *out);

#endif
