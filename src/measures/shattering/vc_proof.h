/* The evidence for vc, as docs/proofs.md describes it. */
#ifndef DIMSAT_MEASURES_SHATTERING_VC_PROOF_H
#define DIMSAT_MEASURES_SHATTERING_VC_PROOF_H

#include "measures/analysis.h"
#include "proof/prover.h"

/* A shattered set. */
BoundProof prove_vc_lower;
/* A tree that rules out every set of bound + 1 points. */
BoundProof prove_vc_upper;

#endif
