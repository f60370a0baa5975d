/* The evidence for td, td_min, rtd and nctd. */
#ifndef DIMSAT_MEASURES_TEACHING_PROOFS_H
#define DIMSAT_MEASURES_TEACHING_PROOFS_H

#include "measures/analysis.h"
#include "proof/prover.h"

BoundProof prove_td_lower, prove_td_upper;
BoundProof prove_td_min_lower, prove_td_min_upper;
BoundProof prove_rtd_lower, prove_rtd_upper;
BoundProof prove_nctd_lower, prove_nctd_upper;

/* Tries to show by counting that every teacher with sets of this size has a clash. */
Status prove_clash_by_counting(Prover *prover, size_t size, bool *proved);

#endif
