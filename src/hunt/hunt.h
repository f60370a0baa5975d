/* Looks for a class on which a claim is false: by enumeration, by SAT or by local search. However a
 * class is found, it counts only once the claim has been evaluated on it. */
#ifndef DIMSAT_HUNT_HUNT_H
#define DIMSAT_HUNT_HUNT_H

#include "hunt/problem.h"

/* `out` lives as long as the arena, and is also set when the run stops early. A scope that is left
 * open by ties alone is DIMSAT_UNDECIDED. */
Status hunt_run(Arena *arena, const HuntProblem *problem, HuntOutcome *out);

#endif
