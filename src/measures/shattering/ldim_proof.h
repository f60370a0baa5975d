/* Proofs of bounds on the Littlestone dimension. */
#ifndef DIMSAT_MEASURES_SHATTERING_LDIM_PROOF_H
#define DIMSAT_MEASURES_SHATTERING_LDIM_PROOF_H

#include "measures/measure.h"

BoundProof ldim_prove_lower, ldim_prove_upper;

#endif
