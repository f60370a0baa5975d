/* Witnesses for a product, made from those of its factors. additive.h says why they hold. */
#ifndef DIMSAT_MEASURES_LAWS_JOINED_H
#define DIMSAT_MEASURES_LAWS_JOINED_H

#include "measures/laws/laws.h"

/* Gives `joined`, whose bounds are the factors' totals, a witness that is allocated from the whole
 * analysis. It weakens a bound that needs a witness and cannot have one. */
typedef Status WitnessJoin(Arena *scratch, AnalysedParts *factors, Result *joined);

WitnessJoin join_examples, join_easiest, join_hardest, join_every_target, join_plans, join_trees;

#endif
