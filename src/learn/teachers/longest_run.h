/* The longest run that an adversary can force on a strategy. */
#ifndef DIMSAT_LEARN_TEACHERS_LONGEST_RUN_H
#define DIMSAT_LEARN_TEACHERS_LONGEST_RUN_H

#include "learn/strategy.h"

typedef struct {
  size_t queries;
  VECTOR(Example) answers; /* without the "yes" */
} LongestRun;

typedef struct LongestRunSearch LongestRunSearch;

/* The adversary is bound by the scenario, unless that is NULL. The strategy is not converted. */
Status longest_run_new(Arena *arena, Strategy *strategy, const Scenario *scenario,
                       LongestRunSearch **out);
/* Searches from a state after the examples, and stops at a run of `enough` queries. `out` is good
 * until the next search, and holds the longest so far if this one stops early. */
Status longest_run_find(LongestRunSearch *search, StrategyState state, size_t enough,
                        const LongestRun **out);

#endif
