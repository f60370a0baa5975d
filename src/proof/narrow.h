/* Certificates of at most some breadth: in a sample, or in a sample with one more example. */
#ifndef DIMSAT_PROOF_NARROW_H
#define DIMSAT_PROOF_NARROW_H

#include "proof/prover.h"

typedef struct Narrow Narrow;

Status narrow_new(Prover *prover, size_t breadth, Narrow **out);
/* For a sample that C does not fit. `certificate` is NULL if there is none so narrow, and otherwise
 * lasts until the next call. */
Status narrow_find(Narrow *narrow, Sample sample, const Sample **certificate);
/* Surveys a sample without a narrow certificate, for the questions that follow. */
Status narrow_survey(Narrow *narrow, Sample sample);
/* A quick test, false if the surveyed sample has no narrow certificate with this example either. */
bool narrow_may_follow(const Narrow *narrow, Example example);

#endif
