/* The steps of a star tree, which is a sphere tree whose samples lie within one target. No row has
 * to be refuted, so any open example is a branch, and only the rules and chains end a node. */
#ifndef DIMSAT_PROOF_STAR_STEPS_H
#define DIMSAT_PROOF_STAR_STEPS_H

#include "proof/prover.h"
#include "proof/sphere_rules.h"
#include "search/chains.h"

typedef struct {
  ChainCover cover; /* an open point y is above x if each newcomer that disagrees at x does at y */
  Word *open_points;
} StarSteps;

Status star_steps_new(Arena *arena, size_t points, StarSteps *out);
/* For a node that has not ended. Ends it by chains and returns NO_EXAMPLE, or picks a branch. */
Example star_step(Prover *prover, StarSteps *steps, const SphereRules *rules, SphereNode *node);

#endif
