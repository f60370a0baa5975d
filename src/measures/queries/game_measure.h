/* Narrowing a measure that is the value of a query game, less a constant. */
#ifndef DIMSAT_MEASURES_QUERIES_GAME_MEASURE_H
#define DIMSAT_MEASURES_QUERIES_GAME_MEASURE_H

#include "measures/queries/tree.h"

/* The hypotheses are those of H if the measure depends on H, and otherwise all labellings. */
typedef struct {
  Queries queries;
  size_t uncounted_queries; /* the game's value, less the measure's */
  /* The witness is a tree, for one of the bounds. Its height is that bound. */
  bool tree_shows_lower;
  TreeNodeChoice *choose_node; /* its solver is the Game */
  /* Optional: a bound that is worth its cost once the first round has not met the goal. */
  Status (*raise_lower)(Analysis *analysis, Result *result);
} GameMeasure;

/* A measure's `narrow`. A tree for the lower bound is always there if that bound is above 0. One
 * for the upper bound is there if that bound is what meets the goal, and the run lasts. */
Status game_measure_narrow(const GameMeasure *measure, Analysis *analysis, Goal goal,
                           Result *result);

#endif
