/* What several measures need to know about the targets. An analysis works out each part once, when
 * it is first asked for. */
#ifndef DIMSAT_MEASURES_SHARED_H
#define DIMSAT_MEASURES_SHARED_H

#include "class/neighbours.h"
#include "measures/analysis.h"

/* The orbits of the targets under the symmetries of C. */
typedef struct {
  size_t *leader;  /* by target: the first of its orbit */
  size_t *leaders; /* those with the most neighbours first */
  size_t count;
} Orbits;

/* Row x holds the targets that label point x with 1. */
Status shared_columns(Analysis *analysis, const Rows **out);
/* One point for each way in which the points split the targets in two. A shattered set or a star
 * has no two points that split them alike, and any such point can stand for another. */
Status shared_distinct_points(Analysis *analysis, const Word **out);
Status shared_neighbours(Analysis *analysis, const Neighbours **out);
Status shared_orbits(Analysis *analysis, const Orbits **out);
/* A target with the most neighbours. */
Status shared_hub(Analysis *analysis, size_t *out);

/* Unless the result meets the goal, calls `work` with an arena that lasts for the call. */
typedef Status Narrowing(Arena *scratch, Analysis *analysis, Goal goal, Result *result);
Status narrow_with_scratch(Narrowing *work, Analysis *analysis, Goal goal, Result *result);

/* What one worker of a pool keeps between items. */
typedef struct {
  Arena arena;
  void *state; /* starts as NULL */
} Worker;
/* One for each of the run's threads. Their arenas close with this one. */
Status workers_new(Arena *arena, Worker **out);

static inline int64_t floor_log2(size_t count) { return 63 - __builtin_clzll(count); }
/* Each further example can rule out another target, and all the points single one out. */
void bound_by_examples(const Class *cls, Result *result);
/* For a measure that the targets can be halved no fewer times than. */
void bound_by_halving(const Class *cls, Result *result);

#endif
