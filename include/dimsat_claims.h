/* Claims about measures: verifying them on given classes, and hunting for counterexamples.
 *
 * A run that stops early still gives a report, and any other failure none. A question that stays
 * open for another reason, such as a tie that cannot be resolved, counts as DIMSAT_TIMEOUT. */
#ifndef DIMSAT_CLAIMS_H
#define DIMSAT_CLAIMS_H

#include "dimsat_front.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Classes, each with the claims to check on it. */
typedef struct DimsatVerifier DimsatVerifier;

DimsatStatus dimsat_verifier_new(DimsatRun *run, DimsatVerifier **out);
void dimsat_verifier_free(DimsatVerifier *verifier);
/* Lists a class, and takes its `claims` and `refutes` and `count` further claims. Having none at
 * all is an error. `label` names the class in the report. Borrows nothing. */
DimsatStatus dimsat_verifier_add(DimsatVerifier *verifier, const DimsatDescription *description,
                                 const char *label, const char *const *claims, size_t count);
/* Sets `failed` if a claim is false, or one under `refutes` is true. `proof` is NULL, or the path
 * of a proof file to write for a single class. */
DimsatStatus dimsat_verify(DimsatVerifier *verifier, const char *proof, bool *failed,
                           DimsatReport **out);

/* Beyond `claim` and `points`, all zeros are the defaults. */
typedef struct {
  const char *claim;
  size_t points;
  bool pairs; /* H ranges over the supersets of C */
  /* Only classes that these maps keep: "rotation", "complement", "(0 1)(2 3)" or "1,2,0". */
  const char *const *invariant_under;
  size_t invariant_count;
  uint64_t seed;     /* of a local search */
  DimsatShard shard; /* only where classes are enumerated */
} DimsatHunt;

/* Looks for a class on which the claim is false. A local search in a run with no time limit ends
 * after a minute. */
DimsatStatus dimsat_hunt(DimsatRun *run, const DimsatHunt *hunt, bool *found, DimsatReport **out);
/* Writes DIMACS that is satisfiable exactly when the claim is false of some class on exactly that
 * many points. Refuses a claim that does not come down to bounds on vc, td_min, rtd and targets. */
DimsatStatus dimsat_hunt_cnf(DimsatRun *run, const DimsatHunt *hunt, FILE *stream);

#ifdef __cplusplus
}
#endif
#endif
