/* What the measures of the best learner share. Their witness is a strategy: a tree of queries that
 * ends the game within `upper` of them, whatever the answers. */
#ifndef DIMSAT_MEASURES_QUERIES_STRATEGY_H
#define DIMSAT_MEASURES_QUERIES_STRATEGY_H

#include "measures/queries/game_measure.h"

#define STRATEGY_LEGEND                                                                            \
  { .tree = "strategy, with a line for each answer other than \"yes\"", .point_verb = "ask" }

TreeNodeChoice strategy_choose_node;
/* Whether the result has no strategy, or a sound one that asks only these kinds of query. */
bool strategy_check(Arena *scratch, const Class *cls, Queries queries, const Result *result);

/* 1 <= value <= min(n, K - 1) + 1, for a game that ends with a "yes". Before that, a target as the
 * hypothesis gets a counterexample at a new point, which also rules that target out. */
void bound_with_yes(const Class *cls, Result *result);

#endif
