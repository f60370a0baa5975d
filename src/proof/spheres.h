/* Sphere trees. Each shows that there is no minimal sample of some kind that a list of rows does
 * not fit. docs/proofs.md gives their steps, and argues that they are sound. */
#ifndef DIMSAT_PROOF_SPHERES_H
#define DIMSAT_PROOF_SPHERES_H

#include "proof/prover.h"

/* For these two H must not be everything, and the group must keep C and H. */

/* No sphere has from `least` to `most` examples. */
Status prove_no_sphere(Prover *prover, const Group *group, size_t least, size_t most);
/* Each minimal sample that H does not fit has a certificate of at most this breadth. */
Status prove_samples_have_certificates(Prover *prover, const Group *group, size_t breadth);

/* One of the rows fits each subsample of at most this breadth. */
Status prove_subsamples_fit(Prover *prover, const Rows *rows, Sample sample, size_t breadth);
/* No centre of a star has `least` of a target's examples. The rows are the targets, and then those
 * for which this has been shown already. The group keeps C and the target. */
Status prove_no_star(Prover *prover, const Rows *rows, const Group *group, Sample target,
                     size_t least);

#endif
