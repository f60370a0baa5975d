/* Learning with both kinds of query: the value of the query game in which the learner either asks
 * for a label or proposes a hypothesis from H. The last "yes" counts. */
#include "encodings/unknown_class/quantity.h"
#include "measures/laws/additive.h"
#include "measures/queries/strategy.h"

static const GameMeasure LC_EQMQ_GAME = {.queries = QUERIES_EQMQ,
                                         .choose_node = strategy_choose_node};

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return game_measure_narrow(&LC_EQMQ_GAME, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  return strategy_check(scratch, cls, LC_EQMQ_GAME.queries, result);
}

static const Inequality LC_EQMQ_INEQUALITIES[] = {
    {.lesser = &CDIM, .greater = &LC_EQMQ},
    {.lesser = &LC_EQMQ, .greater = &LC_EQ},
    {.lesser = &LC_EQMQ, .greater = &LC_MQ, .slack = 1},
    {0}};

const Measure LC_EQMQ = {
    .name = "lc_eqmq",
    .summary = "equivalence and membership queries of the best learner",
    .group = MEASURES_OF_QUERIES,
    .cost = 85,
    .depends_on_h = true,
    .inequalities = LC_EQMQ_INEQUALITIES,
    .bound = bound_with_yes,
    .narrow = narrow,
    .product_law = adds_but_for_yes,
    .legend = STRATEGY_LEGEND,
    .check = check,
    .unknown_class = &UNKNOWN_LC_EQMQ,
};
