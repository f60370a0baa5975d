/* The evidence for cdim, sdim, sph and sing, and for claims about one sample or one size. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_PROOFS_H
#define DIMSAT_MEASURES_CONSISTENCY_PROOFS_H

#include "measures/analysis.h"
#include "proof/prover.h"

BoundProof prove_cdim_lower, prove_cdim_upper;
BoundProof prove_sdim_lower, prove_sdim_upper;
BoundProof prove_sph_lower, prove_sph_upper;
BoundProof prove_sing_lower, prove_sing_upper;

/* No sphere has from `least` to `most` examples. */
Status prove_no_sphere_between(Prover *prover, Analysis *analysis, size_t least, size_t most);
/* Writes a certificate in the sample of at most this breadth. */
Status prove_certificate(Prover *prover, Sample sample, size_t breadth);

#endif
