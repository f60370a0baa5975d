/* An optimum is a series of ordinary hunts. Each has the claim that no class beats the best so far:
 * "COND implies EXPR <= 12" for a maximum. A counterexample becomes the best, and the claim moves
 * on. The best is optimal once a claim has no counterexample. */
#ifndef DIMSAT_HUNT_OBJECTIVE_H
#define DIMSAT_HUNT_OBJECTIVE_H

#include "hunt/problem.h"

/* The first claim of the series, which every class that meets the condition refutes. */
Status objective_first_claim(Arena *arena, const HuntObjective *objective, const Claim **out);
/* Moves the hunt's counterexample to its best, and gives the hunt the next claim. */
Status hunt_take_as_best(Hunt *hunt);

#endif
