/* The distribution of the number of queries that a strategy takes in one scenario. */
#ifndef DIMSAT_LEARN_CHANCES_RUN_LENGTHS_H
#define DIMSAT_LEARN_CHANCES_RUN_LENGTHS_H

#include "learn/strategy.h"

typedef struct {
  Strategy *strategy;
  const Scenario *scenario;
  size_t most_queries; /* longer runs are failures */
  /* By number of queries, the least chance of success in other scenarios. It may be empty. */
  const Fractions *worst_so_far;
  size_t runs;   /* to simulate; 0 for the exact sum */
  Word seed;     /* of the simulation */
  size_t effort; /* the operations on limbs that the exact sum may take */
} RunLengthProblem;

typedef enum {
  LENGTHS_KNOWN,
  LENGTHS_NOT_WORST, /* the chances are nowhere below `worst_so_far`, so it stopped */
  LENGTHS_OVER_EFFORT,
} RunLengthOutcome;

typedef struct {
  RunLengthOutcome outcome;
  Fractions *chances; /* if known, by length: that a run is exactly so long; the rest are 0 */
} RunLengths;

Status run_lengths_find(Arena *arena, const RunLengthProblem *problem, RunLengths *out);

#endif
