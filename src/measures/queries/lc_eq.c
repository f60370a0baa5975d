/* Learning with equivalence queries: the value of the query game in which the learner proposes
 * hypotheses from H, and the teacher picks the counterexamples. The last "yes" counts. */
#include "encodings/unknown_class/quantity.h"
#include "measures/laws/additive.h"
#include "measures/queries/strategy.h"

static const GameMeasure LC_EQ_GAME = {.queries = QUERIES_EQ, .choose_node = strategy_choose_node};

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return game_measure_narrow(&LC_EQ_GAME, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  return strategy_check(scratch, cls, LC_EQ_GAME.queries, result);
}

static const Inequality LC_EQ_INEQUALITIES[] = {
    {.lesser = &SDIM, .greater = &LC_EQ},
    {.lesser = &LDIM, .greater = &LC_EQ, .slack = -1},
    {.lesser = &LC_EQ, .greater = &LDIM, .slack = 1, .holds_for = class_h_is_everything},
    {0}};

const Measure LC_EQ = {
    .name = "lc_eq",
    .summary = "equivalence queries of the best learner",
    .group = MEASURES_OF_QUERIES,
    .cost = 80,
    .depends_on_h = true,
    .inequalities = LC_EQ_INEQUALITIES,
    .bound = bound_with_yes,
    .narrow = narrow,
    .product_law = adds_but_for_yes,
    .legend = STRATEGY_LEGEND,
    .check = check,
    .unknown_class = &UNKNOWN_LC_EQ,
};
