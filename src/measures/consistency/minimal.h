/* The trees of minimal samples outside H, for sph and sdim. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_MINIMAL_H
#define DIMSAT_MEASURES_CONSISTENCY_MINIMAL_H

#include "measures/consistency/task.h"
#include "search/search_state.h"

/* Centres, in which a target witnesses each example. The value of one is its breadth. */
Status centre_rules(Arena *arena, const ConsistencyTask *task, SearchRules *out);
/* The same, but none that is wider than the incumbent's ceiling. */
Status sized_centre_rules(Arena *arena, const ConsistencyTask *task, SearchRules *out);
/* The centres of C, whatever H is. One counts if it is a narrowest certificate in some sample
 * outside H (extension.h). */
Status extended_centre_rules(Arena *arena, const ConsistencyTask *task, SearchRules *out);

#endif
