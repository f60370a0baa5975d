/* The evidence for the star number. */
#ifndef DIMSAT_MEASURES_SHATTERING_STAR_PROOF_H
#define DIMSAT_MEASURES_SHATTERING_STAR_PROOF_H

#include "measures/measure.h"

BoundProof prove_star_lower, prove_star_upper;

#endif
