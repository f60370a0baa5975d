/* Axioms for a refuter whose variables are the points: samples that no counterexample contains. */
#ifndef DIMSAT_PROOF_BANNED_SAMPLES_H
#define DIMSAT_PROOF_BANNED_SAMPLES_H

#include "proof/refuter.h"

typedef struct {
  Prover *prover;
  const Group *group; /* maps the samples given to ban_orbit to axioms */
  RowSet banned;      /* as in sample_in_row */
  Word *newest;       /* likewise */
  Example *axiom;
} BannedSamples;

Status banned_samples_open(Prover *prover, const Group *group, BannedSamples *out);
/* An axiom that the refuter may forget. */
Status ban_for_now(BannedSamples *bans, Refuter *refuter, Sample sample);
/* A sample that is not banned yet, and many of its images. */
Status ban_orbit(BannedSamples *bans, Refuter *refuter, Sample sample);

#endif
