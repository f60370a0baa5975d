/* The measures that are values of the query game. With every hypothesis allowed, a budget of q
 * equivalence queries is lost just when some point has two labels that both lose q - 1. That is the
 * recursion for a mistake tree of depth q, so the same game gives the Littlestone dimension. */
#include "measures/analysis.h"
#include "measures/narrowing.h"
#include "measures/queries/tree.h"
#include "measures/targets.h"

enum { FIRST_EFFORT = 2000, LEFT_FOR_UPPER = 8, WIDE_INTERVAL = 64 };

typedef struct {
  Analysis *analysis;
  Result *result;
  Goal goal;
  TreeKind kind;
  Game *game;
  Word *space;
} Match;

static TreeKind kind_of(const Measure *measure) {
  return measure == &LC_MQ   ? TREE_IDENTIFYING
         : measure == &LC_EQ ? TREE_PROPOSING
         : measure == &LDIM  ? TREE_MISTAKES
                             : TREE_MIXED;
}

static Queries queries_of(TreeKind kind) {
  return kind == TREE_IDENTIFYING ? QUERIES_MQ : kind == TREE_MIXED ? QUERIES_EQMQ : QUERIES_EQ;
}

static bool depends_on_h(TreeKind kind) { return kind == TREE_PROPOSING || kind == TREE_MIXED; }

/* Asks whether the measure is at most `value`. */
static Status try_value(Match *match, int64_t value, size_t effort, Outcome *outcome) {
  bool mistakes = match->kind == TREE_MISTAKES;
  size_t budget = (size_t)value + mistakes;
  game_allow(match->game, effort);
  TRY(game_within(match->game, match->space, budget, outcome));
  if (*outcome == OUTCOME_WON) {
    if (!mistakes) match->result->witness.tree = (Tree){0};
    result_cap(match->analysis, match->result, value_of(value));
  } else if (*outcome == OUTCOME_LOST) {
    if (mistakes) TRY(tree_keep(match->analysis, match->game, match->kind, budget, match->result));
    result_raise(match->analysis, match->result, value_of(value + 1));
  }
  return DIMSAT_OK;
}

/* Bisects for the greatest value that counting refutes, which small steps would be slow to reach.
 */
static Status raise_without_search(Match *match) {
  for (size_t top = most_open(match->result, match->goal);;) {
    size_t lower = least_open(match->result, match->goal), middle = (lower + top) / 2;
    if (top <= lower + WIDE_INTERVAL) return DIMSAT_OK;
    Outcome outcome;
    TRY(try_value(match, (int64_t)middle, 0, &outcome));
    if (outcome != OUTCOME_LOST) top = middle;
  }
}

/* Moves one bound for as long as this effort is enough. */
static Status push_bound(Match *match, bool from_below, size_t effort) {
  for (Outcome outcome = OUTCOME_WON; outcome && !result_meets(match->result, match->goal);) {
    size_t lower = least_open(match->result, match->goal);
    size_t upper = most_open(match->result, match->goal);
    size_t value = from_below ? game_next_budget(lower, upper) : upper - 1 - (upper - lower) / 16;
    TRY(try_value(match, (int64_t)value, effort, &outcome));
  }
  return DIMSAT_OK;
}

/* A teacher with this target in mind must be asked for each point that leads to a neighbour. */
static Status raise_by_neighbours(Analysis *analysis, Result *result) {
  const Neighbours *graph;
  size_t hub;
  TRY(targets_neighbours(analysis, &graph));
  TRY(targets_hub(analysis, &hub));
  result_raise(analysis, result, value_of((int64_t)neighbour_count(graph, hub)));
  return DIMSAT_OK;
}

static Status settle(Match *match) {
  TRY(raise_without_search(match));
  /* The value comes from below. A small share of the effort keeps the upper bound moving too. */
  for (size_t effort = FIRST_EFFORT;; effort += MIN(effort, NONE / 2 - effort)) {
    TRY(push_bound(match, true, effort));
    TRY(push_bound(match, false, effort / LEFT_FOR_UPPER));
    if (match->kind == TREE_IDENTIFYING && effort == FIRST_EFFORT &&
        !result_meets(match->result, match->goal))
      TRY(raise_by_neighbours(match->analysis, match->result));
    if (result_meets(match->result, match->goal)) return DIMSAT_OK;
    const Group *group;
    TRY(analysis_symmetry(match->analysis, match->result->measure, &group));
    game_use_symmetry(match->game, group);
  }
}

static Status play(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  const Class *cls = analysis->cls;
  Class unrestricted = class_view(&cls->targets, cls->targets.count, true);
  TreeKind kind = kind_of(result->measure);
  Match match = {analysis, result, goal, kind,
                 .space = NEW(scratch, Word, words_for(cls->targets.count))};
  if (!match.space) return DIMSAT_NO_MEMORY;
  bits_fill(match.space, cls->targets.count);
  TRY(game_new(scratch, depends_on_h(kind) ? cls : &unrestricted, queries_of(kind), &match.game));
  TRY(settle(&match));
  bool upper_matters = result_exact(result) || result->upper.numerator <= goal.floor;
  if (kind == TREE_MISTAKES || !upper_matters) return DIMSAT_OK;
  Status status = tree_keep(analysis, match.game, kind, (size_t)result->upper.numerator, result);
  /* The goal is met, with or without the strategy. */
  return stopped_early(status) ? DIMSAT_OK : status;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(play, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  Value height = result->measure == &LDIM ? result->lower : result->upper;
  return tree_check(scratch, cls, &result->witness.tree, kind_of(result->measure),
                    (size_t)height.numerator);
}

/* Each counterexample can rule out a target and settle a point, and then comes the "yes". */
static void bound_with_yes(const Class *cls, Result *result) {
  bound_by_examples(cls, result);
  result->lower = value_of(1);
  result->upper.numerator++;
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
    .legend = {.tree = "strategy, with a line for each answer other than \"yes\"",
               .point_verb = "ask"},
    .check = check,
};

static const Inequality LC_MQ_INEQUALITIES[] = {{.lesser = &LDIM, .greater = &LC_MQ}, {0}};

const Measure LC_MQ = {
    .name = "lc_mq",
    .summary = "membership queries of the best learner",
    .group = MEASURES_OF_QUERIES,
    .cost = 70,
    .inequalities = LC_MQ_INEQUALITIES,
    .bound = bound_by_examples,
    .narrow = narrow,
    .legend = {.tree = "strategy, with a line for each answer other than \"yes\"",
               .point_verb = "ask"},
    .check = check,
};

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
    .legend = {.tree = "strategy, with a line for each answer other than \"yes\"",
               .point_verb = "ask"},
    .check = check,
};

static const Inequality LDIM_INEQUALITIES[] = {{.lesser = &VC, .greater = &LDIM}, {0}};

const Measure LDIM = {
    .name = "ldim",
    .summary = "Littlestone dimension",
    .group = MEASURES_OF_SHATTERING,
    .cost = 30,
    .inequalities = LDIM_INEQUALITIES,
    .bound = bound_by_halving,
    .narrow = narrow,
    .legend = {.tree = "mistake tree, with a target at each leaf", .point_verb = "show"},
    .check = check,
};
