/* A proof for `verify` states the bounds that the verdicts rest on. The arithmetic from there to
 * each verdict is left to the reader. */
#ifndef DIMSAT_COMMANDS_VERIFY_PROOF_H
#define DIMSAT_COMMANDS_VERIFY_PROOF_H

#include "commands/verify/verifier.h"

/* Refuses what a proof file cannot hold, and so any number of classes but one. */
Status verifier_require_provable(const DimsatVerifier *verifier);
/* Every claim must be decided. */
Status verifier_prove(DimsatVerifier *verifier, FILE *stream);

#endif
