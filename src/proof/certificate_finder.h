/* Small certificates, those of at most a given breadth: in a sample, or in a sample with one more
 * example. */
#ifndef DIMSAT_PROOF_CERTIFICATE_FINDER_H
#define DIMSAT_PROOF_CERTIFICATE_FINDER_H

#include "proof/prover.h"

typedef struct CertificateFinder CertificateFinder;

Status finder_new(Prover *prover, size_t breadth, CertificateFinder **out);
/* For a sample that C does not fit. `certificate` is NULL if there is no small one, and otherwise
 * lasts until the next call. */
Status finder_find(CertificateFinder *finder, Sample sample, const Sample **certificate);

/* Surveys a sample that has no small certificate, for the test below. */
Status finder_survey(CertificateFinder *finder, Sample sample);
/* A quick test, false only if the surveyed sample has none with this example either. */
bool finder_may_complete(const CertificateFinder *finder, Example example);

/* Which certificate it finds depends on earlier calls, through this number alone. */
size_t finder_state(const CertificateFinder *finder);
void finder_restore(CertificateFinder *finder, size_t state);

#endif
