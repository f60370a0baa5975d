/* A strategy's chances. The exact ones come from carrying the probability of each state forward, a
 * step at a time, and the estimates from seeded runs. */
#include "learn/chance.h"

#include "learn/worst.h"
#include <math.h>

/* D-samples are summed exactly while that takes at most this many operations on limbs. It is a
 * count and no clock, so that the same question always gets the same kind of answer. */
enum { EFFORT_IN_ALL = 4000000, EFFORT_OF_ONE = 40000 };
enum { DRAWS_IN_ALL = 10000000, FEWEST_RUNS = 200, MOST_RUNS = 10000 };
enum { FIRST_HORIZON = 24 };

/* One scenario. */
typedef struct {
  Arena *arena;
  Strategy *strategy;
  const Scenario *scenario;
  size_t most;             /* longer runs are failures */
  Fractions *ends;         /* by length: the chance that a run is that long */
  const Fractions *lowest; /* the chances of the earlier scenarios, at their worst */
  bool cleared;            /* it is nowhere below those, so the rest of it does not matter */
  WorstSearch *adversary;
  Word *points;
  mpq_ptr share, sum;
  mpz_ptr total;
  size_t ended, effort, budget;
} Trial;

typedef struct {
  Arena arena;
  RowSet states;
  Fractions *chances;
} Layer;

/* The chances only grow as more runs are counted. */
static bool is_cleared(const Trial *trial) {
  mpq_set_ui(trial->sum, 0, 1);
  for (size_t q = 0; q < trial->lowest->count; q++) {
    if (q < trial->ends->count) mpq_add(trial->sum, trial->sum, trial->ends->at[q]);
    if (mpq_cmp(trial->sum, trial->lowest->at[q]) < 0) return false;
  }
  return trial->lowest->count;
}

static Status count_end(Trial *trial, size_t length, mpq_srcptr chance) {
  if (length <= trial->most) {
    if (length >= trial->ends->count) TRY(fractions_resize(trial->ends, length + 1));
    mpq_add(trial->ends->at[length], trial->ends->at[length], chance);
  }
  if (trial->ended++ % 16 == 0) trial->cleared = is_cleared(trial);
  return DIMSAT_OK;
}

/* Asks the query of this step. `length` is that of the run if its end is settled, and else NONE. */
static Status look_ahead(Trial *trial, size_t step, State state, Query *query, size_t *length) {
  Strategy *strategy = trial->strategy;
  *length = NONE;
  if (trial->adversary && step == strategy->examples) {
    const LongestRun *longest;
    TRY(worst_search(trial->adversary, state, trial->most + 1, &longest));
    *length = longest->queries;
  } else if (!trial->adversary && step == trial->most && strategy->room->model != MODEL_MQ) {
    *length = step + 1;
  } else {
    TRY(strategy_ask(strategy, step, state, query));
    if (query->kind == QUERY_NONE)
      *length = step;
    else if (query->kind == QUERY_MEMBERSHIP
                 ? step == trial->most
                 : !query_drawable(strategy->room->cls, trial->scenario, query, trial->points))
      *length = step + 1;
  }
  return DIMSAT_OK;
}

/* ---- Exactly */

static Status layer_restart(Layer *layer) {
  arena_close(&layer->arena);
  layer->states = rowset_empty(WORD_BITS);
  layer->chances = fractions_new(&layer->arena, 0);
  return layer->chances ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

static Status layer_add(Layer *layer, State state, mpq_srcptr chance) {
  size_t index;
  TRY(rowset_add(&layer->arena, &layer->states, &(Word){state}, &index));
  if (index == layer->chances->count) return fractions_push(layer->chances, chance);
  mpq_add(layer->chances->at[index], layer->chances->at[index], chance);
  return DIMSAT_OK;
}

static Status spread(Trial *trial, size_t step, State state, mpq_srcptr chance, Layer *next) {
  const Class *cls = trial->strategy->room->cls;
  const Scenario *scenario = trial->scenario;
  Query query;
  size_t length;
  State after;
  TRY(run_poll(trial->arena->run));
  TRY(look_ahead(trial, step, state, &query, &length));
  if (length != NONE) return count_end(trial, length, chance);
  if (query.kind == QUERY_MEMBERSHIP) {
    TRY(strategy_next(trial->strategy, step, state, scenario_example(cls, scenario, query.point),
                      &after));
    return layer_add(next, after, chance);
  }
  weights_total(scenario->weights, trial->points, trial->total);
  FOR_EACH_BIT (x, trial->points, cls->words) {
    TRY(strategy_next(trial->strategy, step, state, scenario_example(cls, scenario, x), &after));
    weights_chance(scenario->weights, x, trial->total, trial->share);
    mpq_mul(trial->share, trial->share, chance);
    trial->effort += mpz_size(mpq_denref(trial->share));
    TRY(layer_add(next, after, trial->share));
  }
  return DIMSAT_OK;
}

static Status sum_layers(Trial *trial, Layer layers[2]) {
  TRY(layer_restart(&layers[0]));
  mpq_set_ui(trial->share, 1, 1);
  TRY(layer_add(&layers[0], STATE_START, trial->share));
  for (size_t step = 0; layers[step % 2].chances->count; step++) {
    Layer *now = &layers[step % 2], *next = &layers[1 - step % 2];
    TRY(layer_restart(next));
    for (size_t i = 0; i < now->chances->count; i++) {
      TRY(spread(trial, step, (State)*rows_at(&now->states.rows, i), now->chances->at[i], next));
      if (trial->cleared) return DIMSAT_OK;
      if (trial->effort > trial->budget) return DIMSAT_TOO_LARGE;
    }
  }
  return DIMSAT_OK;
}

static Status sum_exactly(Trial *trial) {
  Layer layers[2] = {{.arena = arena_open(trial->arena->run)},
                     {.arena = arena_open(trial->arena->run)}};
  Status status = sum_layers(trial, layers);
  arena_close(&layers[0].arena);
  arena_close(&layers[1].arena);
  return status;
}

/* ---- By simulation */

static Status simulate_once(Trial *trial, Random *random) {
  Strategy *strategy = trial->strategy;
  State state = STATE_START;
  for (size_t step = 0;; step++) {
    Query query;
    size_t length;
    if (step % 64 == 0) TRY(run_poll(trial->arena->run));
    TRY(look_ahead(trial, step, state, &query, &length));
    if (length != NONE) return count_end(trial, length, trial->share);
    Example answer =
        query_draw(strategy->room->cls, trial->scenario, &query, random, trial->points);
    TRY(strategy_next(strategy, step, state, answer, &state));
  }
}

static Status simulate(Trial *trial, size_t runs, Random random) {
  mpq_set_ui(trial->share, 1, runs);
  for (size_t i = 0; i < runs && !trial->cleared; i++) TRY(simulate_once(trial, &random));
  return DIMSAT_OK;
}

/* ---- The worst scenario */

typedef struct {
  Strategy *strategy;
  size_t most, runs;
  Fractions *success;
  VECTOR(size_t) hardest; /* by number of queries */
} Survey;

/* A curve that has ended is 1 from there on. */
static Status keep_lowest(Survey *survey, size_t scenario, const Fractions *ends, mpq_ptr sum) {
  Fractions *success = survey->success;
  mpq_set_ui(sum, 0, 1);
  for (size_t q = 0; q <= survey->most && !fraction_is_one(sum); q++) {
    if (q % 64 == 63) TRY(run_poll(success->arena->run));
    if (q < ends->count) mpq_add(sum, sum, ends->at[q]);
    if (q == success->count) {
      TRY(fractions_push(success, sum));
      TRY(PUSH(success->arena, survey->hardest, scenario));
    } else if (mpq_cmp(sum, success->at[q]) < 0) {
      mpq_set(success->at[q], sum);
      survey->hardest.at[q] = scenario;
    }
  }
  return DIMSAT_OK;
}

static Status try_scenario(Arena *arena, Survey *survey, size_t index) {
  Strategy *strategy = survey->strategy;
  const Classroom *room = strategy->room;
  Fractions *scratch = fractions_new(arena, 3);
  Trial trial = {.arena = arena,
                 .strategy = strategy,
                 .scenario = &room->scenarios.at[index],
                 .most = survey->most,
                 .ends = fractions_new(arena, 0),
                 .lowest = survey->success,
                 .points = NEW(arena, Word, room->cls->words),
                 .budget = SIZE_MAX};
  if (!scratch || !trial.ends || !trial.points) return DIMSAT_NO_MEMORY;
  trial.share = scratch->at[0];
  trial.sum = scratch->at[2];
  trial.total = mpq_numref(scratch->at[1]);
  if (strategy->examples) trial.budget = MAX(EFFORT_IN_ALL / room->scenarios.count, EFFORT_OF_ONE);
  if (strategy->examples && !strategy->round)
    TRY(worst_new(arena, strategy, trial.scenario, &trial.adversary));
  Random random = {bits_hash((Word[]){room->seed, index}, 2)};
  TRY(survey->runs ? simulate(&trial, survey->runs, random) : sum_exactly(&trial));
  return trial.cleared ? DIMSAT_OK : keep_lowest(survey, index, trial.ends, trial.sum);
}

static Status try_all(Survey *survey) {
  const Classroom *room = survey->strategy->room;
  survey->hardest.count = 0;
  TRY(fractions_resize(survey->success, 0));
  for (size_t i = 0; i < room->scenarios.count; i++) {
    Arena arena = arena_open(room->run);
    if (i % 64 == 0) run_state(room->run, "scenario %zu of %zu", i + 1, room->scenarios.count);
    Status status = try_scenario(&arena, survey, i);
    arena_close(&arena);
    TRY(status);
  }
  return DIMSAT_OK;
}

static Status sum_or_simulate(Survey *survey) {
  size_t examples = survey->strategy->examples, scenarios = survey->strategy->room->scenarios.count;
  Status status = try_all(survey);
  if (status != DIMSAT_TOO_LARGE || !examples || survey->runs) return status;
  survey->runs = MAX(MIN(DRAWS_IN_ALL / scenarios / (examples + 1), MOST_RUNS), FEWEST_RUNS);
  return try_all(survey);
}

/* A goal is often met long before the last run ends, so the horizon grows until it is. */
static Status survey_to(Survey *survey, Horizon horizon) {
  for (survey->most = horizon.goal ? FIRST_HORIZON : horizon.queries;; survey->most *= 8) {
    TRY(sum_or_simulate(survey));
    if (chances_complete(&(Chances){.success = survey->success}, horizon)) return DIMSAT_OK;
  }
}

Status chances_of_strategy(Strategy *strategy, Horizon horizon, Chances *out) {
  const Classroom *room = strategy->room;
  size_t scenarios = room->scenarios.count;
  Survey survey = {strategy, .runs = horizon.runs, .success = fractions_new(room->arena, 0)};
  *out = (Chances){.success = fractions_new(room->arena, 0), .hardest = NONE};
  survey.hardest.at = NEW(room->arena, size_t, 0);
  if (!survey.success || !survey.hardest.at || !out->success) return DIMSAT_NO_MEMORY;
  TRY(survey_to(&survey, horizon));
  for (size_t q = 0; !chances_complete(out, horizon); q++) {
    TRY(fractions_push(out->success, survey.success->at[q]));
    out->hardest = fraction_is_one(survey.success->at[q]) ? NONE : survey.hardest.at[q];
  }
  out->runs = survey.runs;
  /* The inequality of Dvoretzky, Kiefer and Wolfowitz covers all lengths at once, and a union bound
   * all scenarios. */
  if (out->runs)
    out->margin = sqrt(log(2 * (double)scenarios / (1 - CONFIDENCE)) / (2 * (double)out->runs));
  return DIMSAT_OK;
}
