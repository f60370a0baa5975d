/* The steps of a star tree, which is a sphere tree whose samples lie within one target. Only the
 * rows that cannot be witnesses have to be refuted: they are copies of the earlier targets. */
#ifndef DIMSAT_PROOF_STAR_STEPS_H
#define DIMSAT_PROOF_STAR_STEPS_H

#include "proof/prover.h"
#include "proof/sphere_rules.h"
#include "search/conflicts.h"

typedef struct {
  Conflicts conflicts;
  Word *open_points, *choices;
} StarSteps;

Status star_steps_new(Arena *arena, size_t points, StarSteps *out);
/* For a node that has not ended. Ends it by a step and returns NO_EXAMPLE, or picks a branch. */
Example star_step(Prover *prover, StarSteps *steps, const SphereRules *rules, SphereNode *node);

#endif
