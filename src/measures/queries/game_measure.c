/* The game decides one budget at a time. Those near the value are by far the hardest, so each gets
 * a limited number of positions, which doubles from round to round. The game remembers what it has
 * solved, so a budget that was given up goes on from about where it was. */
#include "measures/queries/game_measure.h"

#include "base/tuning/queries.h"
#include "measures/schedule.h"

typedef struct {
  const GameMeasure *measure;
  Analysis *analysis;
  Result *result;
  Goal goal;
  Game *game;
  Word *all_targets;
  size_t drop; /* how far under the upper bound to try next */
} GameNarrowing;

static bool is_open(const GameNarrowing *narrowing) {
  return !result_meets(narrowing->result, narrowing->goal);
}

static Status keep_tree(GameNarrowing *narrowing, size_t height) {
  const GameMeasure *measure = narrowing->measure;
  TreePlan plan = {.queries = measure->queries,
                   .choose = measure->choose_node,
                   .solver = narrowing->game,
                   .height = height};
  size_t affordable = tree_affordable_nodes(narrowing->analysis->cls);
  game_allow(narrowing->game, MIN(GAME_STRATEGY_POSITIONS, affordable));
  return tree_keep(narrowing->analysis, plan, narrowing->result);
}

static Status record_lower(GameNarrowing *narrowing, size_t lower) {
  if (narrowing->measure->tree_shows_lower) TRY(keep_tree(narrowing, lower));
  result_raise(narrowing->analysis, narrowing->result, value_of((int64_t)lower));
  return DIMSAT_OK;
}

/* A strategy is costly to read out, so only the last upper bound gets one. */
static void record_upper(GameNarrowing *narrowing, size_t upper) {
  if (!narrowing->measure->tree_shows_lower) tree_drop(narrowing->analysis, narrowing->result);
  result_cap(narrowing->analysis, narrowing->result, value_of((int64_t)upper));
}

/* Asks whether the measure is at most `value`, which the bounds must leave open. */
static Status try_value(GameNarrowing *narrowing, size_t value, size_t positions,
                        Outcome *outcome) {
  assert(value_floor(narrowing->result->lower) <= (int64_t)value);
  assert((int64_t)value < value_ceiling(narrowing->result->upper));
  size_t budget = value + narrowing->measure->uncounted_queries;
  game_allow(narrowing->game, positions);
  TRY(game_within(narrowing->game, narrowing->all_targets, budget, outcome));
  if (*outcome == OUTCOME_LOST) return record_lower(narrowing, value + 1);
  if (*outcome == OUTCOME_WON) record_upper(narrowing, value);
  return DIMSAT_OK;
}

/* Bisects for the greatest value that is refuted with no search. */
static Status raise_by_counting(GameNarrowing *narrowing) {
  size_t top = most_open(narrowing->result, narrowing->goal);
  for (;;) {
    size_t lower = least_open(narrowing->result, narrowing->goal);
    if (top <= lower + GAME_WIDE_GAP) return DIMSAT_OK;
    size_t middle = (lower + top) / 2;
    Outcome outcome;
    TRY(try_value(narrowing, middle, 0, &outcome));
    if (outcome != OUTCOME_LOST) top = middle;
  }
}

/* Each of these two tries one value after another, until one needs more than this many positions.
 */

static Status try_from_below(GameNarrowing *narrowing, size_t positions) {
  Outcome outcome = OUTCOME_LOST;
  while (is_open(narrowing) && outcome != OUTCOME_OPEN) {
    size_t lower = least_open(narrowing->result, narrowing->goal);
    size_t upper = most_open(narrowing->result, narrowing->goal);
    TRY(try_value(narrowing, game_next_budget(lower, upper), positions, &outcome));
  }
  return DIMSAT_OK;
}

/* Budgets far over the value all cost about the same, so the steps grow while they succeed. */
static Status try_from_above(GameNarrowing *narrowing, size_t positions) {
  Outcome outcome = OUTCOME_WON;
  while (is_open(narrowing) && outcome != OUTCOME_OPEN) {
    size_t upper = most_open(narrowing->result, narrowing->goal);
    size_t gap = upper - least_open(narrowing->result, narrowing->goal);
    size_t drop = MIN(narrowing->drop, gap / 2);
    drop = MAX(drop, 1 + gap / GAME_DROP_DIVISOR);
    TRY(try_value(narrowing, upper - drop, positions, &outcome));
    narrowing->drop = outcome == OUTCOME_WON ? 2 * drop : drop / 2;
  }
  return DIMSAT_OK;
}

static Status play_round(GameNarrowing *narrowing, size_t positions) {
  TRY(try_from_below(narrowing, positions));
  return try_from_above(narrowing, positions / GAME_UPPER_EFFORT_DIVISOR);
}

static Status play_long_rounds(GameNarrowing *narrowing) {
  Analysis *analysis = narrowing->analysis;
  Result *result = narrowing->result;
  BoundSide unshown = narrowing->measure->tree_shows_lower ? BOUND_UPPER : BOUND_LOWER;
  const Group *group;
  TRY(analysis_symmetry(analysis, result->measure, &group));
  TRY(game_prepare_long(narrowing->game, group));
  for (size_t positions = GAME_FIRST_POSITIONS; is_open(narrowing);) {
    if (positions <= NONE / 2) positions *= 2;
    double started = clock_seconds();
    TRY(play_round(narrowing, positions));
    double seconds = (clock_seconds() - started) / GAME_BORROWING_DIVISOR;
    if (is_open(narrowing))
      TRY(analysis_borrow(analysis, result, unshown, seconds, &narrowing->goal));
  }
  return analysis_keep_borrowed(analysis, result, unshown);
}

static Status meet_goal(GameNarrowing *narrowing) {
  TRY(raise_by_counting(narrowing));
  TRY(play_round(narrowing, GAME_FIRST_POSITIONS));
  if (is_open(narrowing) && narrowing->measure->raise_lower)
    TRY(narrowing->measure->raise_lower(narrowing->analysis, narrowing->result));
  return is_open(narrowing) ? play_long_rounds(narrowing) : DIMSAT_OK;
}

static Status keep_last_strategy(GameNarrowing *narrowing) {
  const Result *result = narrowing->result;
  int64_t upper = result->upper.numerator;
  bool upper_meets_goal = result_exact(result) || upper <= narrowing->goal.floor;
  if (!upper_meets_goal) return DIMSAT_OK;
  Status status = keep_tree(narrowing, (size_t)upper);
  /* The goal is met, with or without the strategy. */
  return stopped_early(status) ? DIMSAT_OK : status;
}

static Status play_game(Arena *scratch, const GameMeasure *measure, Analysis *analysis, Goal goal,
                        Result *result) {
  const Class *cls = analysis->cls;
  size_t targets = cls->targets.count;
  Class with_any_hypothesis = class_view(&cls->targets, targets, true);
  const Class *played = result->measure->depends_on_h ? cls : &with_any_hypothesis;
  GameNarrowing narrowing = {.measure = measure,
                             .analysis = analysis,
                             .result = result,
                             .goal = goal,
                             .all_targets = NEW(scratch, Word, words_for(targets))};
  if (!narrowing.all_targets) return DIMSAT_NO_MEMORY;
  bits_fill(narrowing.all_targets, targets);
  TRY(game_new(scratch, played, measure->queries, &narrowing.game));
  TRY(meet_goal(&narrowing));
  return measure->tree_shows_lower ? DIMSAT_OK : keep_last_strategy(&narrowing);
}

Status game_measure_narrow(const GameMeasure *measure, Analysis *analysis, Goal goal,
                           Result *result) {
  if (result_meets(result, goal)) return DIMSAT_OK;
  Arena scratch = arena_open(analysis->run);
  Status status = play_game(&scratch, measure, analysis, goal, result);
  arena_close(&scratch);
  return status;
}
