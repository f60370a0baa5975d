/* The evidence for vc. */
#ifndef DIMSAT_MEASURES_SHATTERING_VC_PROOF_H
#define DIMSAT_MEASURES_SHATTERING_VC_PROOF_H

#include "measures/analysis.h"
#include "proof/prover.h"

BoundProof prove_vc_lower, prove_vc_upper;

#endif
