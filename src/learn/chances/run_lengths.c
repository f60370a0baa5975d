/* The exact chances come from carrying the probability of each state forward, a step at a time.
 * What follows depends on the step and the state alone, so runs that meet are summed once from
 * there on. The estimates come from seeded runs. With D-samples only the examples are drawn: the
 * adversary then forces the longest run that it can. */
#include "learn/chances/run_lengths.h"

#include "base/pace.h"
#include "base/tuning/learn.h"
#include "learn/teachers/longest_run.h"

typedef struct {
  Run *run;
  RunLengthProblem problem;
  const Class *cls;
  LongestRunSearch *adversary; /* with D-samples; else NULL */
  RunLengths lengths;
  size_t ended_runs, effort;
  Pace pace;

  /* Scratch */
  Word *drawable;
  mpq_ptr chance, within;
  mpz_ptr drawable_weight;
} RunLengthTally;

static bool goes_on(const RunLengthTally *tally) { return tally->lengths.outcome == LENGTHS_KNOWN; }

/* The chances only grow as more runs are counted, so this stays true once it is. */
static bool is_not_worst(const RunLengthTally *tally) {
  const Fractions *worst = tally->problem.worst_so_far;
  const Fractions *by_length = tally->lengths.chances;
  if (!worst->count) return false;
  mpq_ptr within = tally->within;
  mpq_set_ui(within, 0, 1);
  for (size_t queries = 0; queries < worst->count; queries++) {
    if (queries < by_length->count) mpq_add(within, within, by_length->at[queries]);
    if (mpq_cmp(within, worst->at[queries]) < 0) return false;
  }
  return true;
}

static Status count_run(RunLengthTally *tally, size_t length, mpq_srcptr chance) {
  Fractions *by_length = tally->lengths.chances;
  if (length <= tally->problem.most_queries) {
    if (length >= by_length->count) TRY(fractions_resize(by_length, length + 1));
    mpq_add(by_length->at[length], by_length->at[length], chance);
  }
  bool test_is_due = tally->ended_runs % ENDS_PER_WORST_CASE_TEST == 0;
  if (test_is_due && is_not_worst(tally)) tally->lengths.outcome = LENGTHS_NOT_WORST;
  tally->ended_runs++;
  return DIMSAT_OK;
}

/* What happens at a step of a run. */
typedef struct {
  /* Of the run if its end is settled, and else NONE. Any length over the most stands for them all.
   */
  size_t length;
  Query query; /* if not; the points that its answer is drawn from are then in `drawable` */
} RunOutlook;

static Status look_ahead(RunLengthTally *tally, size_t step, StrategyState state, RunOutlook *out) {
  Strategy *strategy = tally->problem.strategy;
  size_t most = tally->problem.most_queries;
  *out = (RunOutlook){.length = step + 1}; /* unless this query is not the last */
  if (tally->adversary && step == strategy->examples) {
    const LongestRun *longest;
    TRY(longest_run_find(tally->adversary, state, most + 1, &longest));
    out->length = longest->queries;
    return DIMSAT_OK;
  }

  /* Only a learner without equivalence queries can still succeed with no further query. */
  bool out_of_queries = !tally->adversary && step == most;
  if (out_of_queries && strategy->context->model != MODEL_MQ) return DIMSAT_OK;
  TRY(strategy_ask(strategy, step, state, &out->query));
  if (out->query.kind == QUERY_NONE) {
    out->length = step;
  } else if (out->query.kind == QUERY_MEMBERSHIP) {
    if (!out_of_queries) out->length = NONE;
  } else if (query_drawable(tally->cls, tally->problem.scenario, &out->query, tally->drawable)) {
    out->length = NONE;
  }
  return DIMSAT_OK;
}

/* ---- Exactly */

/* The states that runs are in at one step, with their chances. */
typedef struct {
  Arena arena;
  RowSet states;
  Fractions *chances; /* by index in `states` */
} StateLayer;

static Status layer_clear(StateLayer *layer) {
  arena_close(&layer->arena);
  layer->states = rowset_empty(WORD_BITS);
  layer->chances = fractions_new(&layer->arena, 0);
  return layer->chances ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

static Status layer_add(StateLayer *layer, StrategyState state, mpq_srcptr chance) {
  Word key = state;
  size_t index;
  TRY(rowset_add(&layer->arena, &layer->states, &key, &index));
  if (index == layer->chances->count) return fractions_push(layer->chances, chance);
  mpq_add(layer->chances->at[index], layer->chances->at[index], chance);
  return DIMSAT_OK;
}

/* With this chance a run is in the state, and is told the label of the point. */
static Status pass_on(RunLengthTally *tally, size_t step, StrategyState state, size_t point,
                      mpq_srcptr chance, StateLayer *next) {
  Example answer = scenario_example(tally->cls, tally->problem.scenario, point);
  StrategyState after;
  TRY(strategy_next(tally->problem.strategy, step, state, answer, &after));
  return layer_add(next, after, chance);
}

/* Divides the chance of a state among its answers. */
static Status spread(RunLengthTally *tally, size_t step, StrategyState state, mpq_srcptr chance,
                     StateLayer *next) {
  TRY(run_poll(tally->run));
  RunOutlook outlook;
  TRY(look_ahead(tally, step, state, &outlook));
  if (outlook.length != NONE) return count_run(tally, outlook.length, chance);
  if (outlook.query.kind == QUERY_MEMBERSHIP)
    return pass_on(tally, step, state, outlook.query.point, chance, next);

  const Distribution *distribution = tally->problem.scenario->distribution;
  distribution_weight(distribution, tally->drawable, tally->drawable_weight);
  FOR_EACH_BIT (x, tally->drawable, tally->cls->words) {
    distribution_chance(distribution, x, tally->drawable_weight, tally->chance);
    mpq_mul(tally->chance, tally->chance, chance);
    tally->effort += mpz_size(mpq_denref(tally->chance));
    TRY(pass_on(tally, step, state, x, tally->chance, next));
  }
  if (tally->effort > tally->problem.effort) tally->lengths.outcome = LENGTHS_OVER_EFFORT;
  return DIMSAT_OK;
}

static Status sum_layers(RunLengthTally *tally, StateLayer *now, StateLayer *next) {
  TRY(layer_clear(now));
  mpq_set_ui(tally->chance, 1, 1);
  TRY(layer_add(now, STATE_START, tally->chance));
  for (size_t step = 0; now->chances->count && goes_on(tally); step++) {
    TRY(layer_clear(next));
    for (size_t i = 0; i < now->chances->count && goes_on(tally); i++) {
      Word state = *rows_at(&now->states.rows, i);
      TRY(spread(tally, step, (StrategyState)state, now->chances->at[i], next));
    }
    StateLayer *done = now;
    now = next;
    next = done;
  }
  return DIMSAT_OK;
}

static Status sum_exactly(RunLengthTally *tally) {
  StateLayer even = {.arena = arena_open(tally->run)};
  StateLayer odd = {.arena = arena_open(tally->run)};
  Status status = sum_layers(tally, &even, &odd);
  arena_close(&even.arena);
  arena_close(&odd.arena);
  return status;
}

/* ---- By simulation */

static Status simulate_once(RunLengthTally *tally, Random *random, size_t *length) {
  StrategyState state = STATE_START;
  for (size_t step = 0;; step++) {
    TRY(pace_spend(&tally->pace, tally->run, LEARN_STEP_WORK));
    RunOutlook outlook;
    TRY(look_ahead(tally, step, state, &outlook));
    *length = outlook.length;
    if (*length != NONE) return DIMSAT_OK;
    Example answer =
        query_draw(tally->cls, tally->problem.scenario, &outlook.query, random, tally->drawable);
    TRY(strategy_next(tally->problem.strategy, step, state, answer, &state));
  }
}

static Status simulate(RunLengthTally *tally) {
  Random random = {.state = tally->problem.seed};
  mpq_set_ui(tally->chance, 1, tally->problem.runs);
  for (size_t i = 0; i < tally->problem.runs && goes_on(tally); i++) {
    size_t length;
    TRY(simulate_once(tally, &random, &length));
    TRY(count_run(tally, length, tally->chance));
  }
  return DIMSAT_OK;
}

Status run_lengths_find(Arena *arena, const RunLengthProblem *problem, RunLengths *out) {
  Strategy *strategy = problem->strategy;
  const Class *cls = strategy->context->cls;
  Fractions *by_length = fractions_new(arena, 0);
  Fractions *scratch = fractions_new(arena, 3);
  Word *drawable = NEW(arena, Word, cls->words);
  if (!by_length || !scratch || !drawable) return DIMSAT_NO_MEMORY;
  RunLengthTally tally = {.run = arena->run,
                          .problem = *problem,
                          .cls = cls,
                          .lengths = {.outcome = LENGTHS_KNOWN, .chances = by_length},
                          .drawable = drawable,
                          .chance = scratch->at[0],
                          .within = scratch->at[1],
                          .drawable_weight = mpq_numref(scratch->at[2])};
  bool d_samples = strategy->examples && !strategy->round_steps;
  if (d_samples) TRY(longest_run_new(arena, strategy, problem->scenario, &tally.adversary));
  TRY(problem->runs ? simulate(&tally) : sum_exactly(&tally));
  *out = tally.lengths;
  return DIMSAT_OK;
}
