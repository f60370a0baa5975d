/* What the parts of the proving pass share. Each part writes the evidence that docs/proofs.md
 * describes. Steps that the checker works out for itself are not written, so a search here must
 * close and cut exactly as the rules say: no more, and no less. */
#ifndef DIMSAT_PROOF_PROVER_H
#define DIMSAT_PROOF_PROVER_H

#include "measures/analysis.h"

struct Prover {
  Analysis *analysis;
  const Class *cls;
  Arena *arena; /* lasts for one claim */
  FILE *out;
  const char *claim;      /* for messages */
  const Witness *witness; /* of the claim's measure */
  size_t work;            /* rows handled since the last poll */
};

/* ---- prover.c */

/* Counts work, and now and then looks at the run's limits and for a failed write. */
Status prover_spend(Prover *prover, size_t work);
/* DIMSAT_BUG, because the claim is false or its witness is. */
Status prover_disagree(Prover *prover, const char *finding);

/* Each token is followed by `after`, a space or a newline. */
void write_number(Prover *prover, size_t number, char after);
void write_step(Prover *prover, char letter);
void write_list(Prover *prover, const uint32_t *items, size_t count, char after);
/* These write the rest of a line. */
void write_set(Prover *prover, const Word *set, size_t words);
void write_examples(Prover *prover, Sample sample);
void write_symmetry(Prover *prover, const Example *permutation);
/* One line for each generator. */
void write_symmetries(Prover *prover, const Group *group);
/* One character a point, and `after`. A `support` of NULL stands for all the points. */
void write_sample(Prover *prover, Sample sample, char after);

/* ---- spheres.c */

Status prove_no_sphere(Prover *prover, size_t least, size_t most);
/* Each minimal sample that H does not fit has a certificate of at most this breadth. */
Status prove_samples_have_certificates(Prover *prover, size_t breadth);
/* One of the rows fits each subsample of at most this breadth. */
Status prove_subsamples_fit(Prover *prover, const Rows *rows, Sample sample, size_t breadth);

/* ---- One side of a measure each. A lower bound is above 0. */

BoundProof prove_cdim_lower, prove_cdim_upper, prove_sdim_lower, prove_sdim_upper, prove_sph_lower,
    prove_sph_upper, prove_sing_lower;
BoundProof prove_vc_lower, prove_vc_upper;
BoundProof prove_td_lower, prove_td_upper, prove_td_min_lower, prove_td_min_upper, prove_rtd_lower,
    prove_rtd_upper;
BoundProof prove_nctd_lower, prove_nctd_upper;

/* ---- counting.c */

/* Tries to show by counting that every teacher with sets of this size has a clash. */
Status prove_clash_by_counting(Prover *prover, size_t size, bool *proved);

/* ---- consistency.c */

Status sample_is_centre(Prover *prover, Sample sample, bool *centre);
/* Writes a certificate in the sample of at most this breadth. */
Status prove_certificate(Prover *prover, Sample sample, size_t breadth);

#endif
