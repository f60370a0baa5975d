/* The proof of what a hunt has shown, for dimsat-check. A counterexample or an optimal class stands
 * in it with its values. "No counterexample" is a claim for each box of bounds, that no class lies
 * in it. Proving is a pass of its own, by SAT, whichever method the hunt took. */
#ifndef DIMSAT_HUNT_PROOF_H
#define DIMSAT_HUNT_PROOF_H

#include "hunt/problem.h"

/* Refuses a hunt that has no proof for one of its outcomes. Call it before hunting. */
Status hunt_require_provable(Arena *arena, const HuntProblem *problem);
/* For a hunt that has gone through its scope. The caller checks the stream for a failed write. */
Status hunt_prove(const Hunt *hunt, FILE *stream);

#endif
