/* Learning with membership queries: the value of the query game in which the learner asks for
 * labels until one target is left. It is the least depth of a decision tree that tells the targets
 * apart. */
#include "encodings/unknown_class/quantity.h"
#include "measures/laws/additive.h"
#include "measures/narrowing.h"
#include "measures/queries/strategy.h"
#include "measures/targets.h"

/* To tell a target from its neighbours, the learner must ask for the point that leads to each. */
static Status raise_by_neighbours(Analysis *analysis, Result *result) {
  const Neighbours *graph;
  size_t hub;
  TRY(targets_neighbours(analysis, &graph));
  TRY(targets_hub(analysis, &hub));
  result_raise(analysis, result, value_of((int64_t)neighbour_count(graph, hub)));
  return DIMSAT_OK;
}

static const GameMeasure LC_MQ_GAME = {
    .queries = QUERIES_MQ, .choose_node = strategy_choose_node, .raise_lower = raise_by_neighbours};

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return game_measure_narrow(&LC_MQ_GAME, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  return strategy_check(scratch, cls, LC_MQ_GAME.queries, result);
}

static const Inequality LC_MQ_INEQUALITIES[] = {{.lesser = &LDIM, .greater = &LC_MQ}, {0}};

const Measure LC_MQ = {
    .name = "lc_mq",
    .summary = "membership queries of the best learner",
    .group = MEASURES_OF_QUERIES,
    .cost = 70,
    .inequalities = LC_MQ_INEQUALITIES,
    .bound = bound_by_examples,
    .narrow = narrow,
    .product_law = adds_with_tree,
    .legend = STRATEGY_LEGEND,
    .check = check,
    .unknown_class = &UNKNOWN_LC_MQ,
};
