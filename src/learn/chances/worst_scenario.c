/* A strategy's chances are, for each number of queries, the least over the scenarios. So different
 * numbers may have different worst scenarios. */
#include "base/pace.h"
#include "base/tuning/learn.h"
#include "learn/chances/chances.h"
#include "learn/chances/run_lengths.h"
#include <math.h>

typedef struct {
  Strategy *strategy;
  const LearningContext *context;
  size_t most_queries;
  size_t runs; /* 0 while the chances are summed exactly */
  bool over_effort;
  /* By number of queries, over the scenarios so far. Past a chance of 1, all are 1. */
  Fractions *success;
  VECTOR(size_t) hardest;
  mpq_ptr within; /* scratch */
} WorstScenarioSearch;

static Status keep_least(WorstScenarioSearch *search, size_t scenario, const Fractions *by_length) {
  Fractions *success = search->success;
  mpq_ptr within = search->within;
  mpq_set_ui(within, 0, 1);
  for (size_t queries = 0; queries <= search->most_queries && !fraction_is_one(within); queries++) {
    TRY(pace_step(search->context->run, queries, LEARN_STEP_WORK));
    if (queries < by_length->count) mpq_add(within, within, by_length->at[queries]);
    if (queries == success->count) {
      TRY(fractions_push(success, within));
      TRY(PUSH(search->context->arena, search->hardest, scenario));
    } else if (mpq_cmp(within, success->at[queries]) < 0) {
      mpq_set(success->at[queries], within);
      search->hardest.at[queries] = scenario;
    }
  }
  return DIMSAT_OK;
}

/* Only the sum over random examples is ever given up. */
static size_t effort_of_one(const WorstScenarioSearch *search) {
  if (!search->strategy->examples) return SIZE_MAX;
  size_t share = EXACT_EFFORT_IN_ALL / search->context->scenarios.count;
  return MAX(share, EXACT_EFFORT_OF_ONE);
}

static Status try_scenario(Arena *scratch, WorstScenarioSearch *search, size_t scenario) {
  const LearningContext *context = search->context;
  Word seeds[] = {context->seed, scenario};
  RunLengthProblem problem = {.strategy = search->strategy,
                              .scenario = &context->scenarios.at[scenario],
                              .most_queries = search->most_queries,
                              .worst_so_far = search->success,
                              .runs = search->runs,
                              .seed = bits_hash(seeds, LENGTH(seeds)),
                              .effort = effort_of_one(search)};
  RunLengths lengths;
  TRY(run_poll(context->run));
  TRY(run_lengths_find(scratch, &problem, &lengths));
  search->over_effort = lengths.outcome == LENGTHS_OVER_EFFORT;
  return lengths.outcome == LENGTHS_KNOWN ? keep_least(search, scenario, lengths.chances)
                                          : DIMSAT_OK;
}

static Status try_all(WorstScenarioSearch *search) {
  Run *run = search->context->run;
  size_t scenarios = search->context->scenarios.count;
  search->over_effort = false;
  search->hardest.count = 0;
  TRY(fractions_resize(search->success, 0));
  for (size_t i = 0; i < scenarios && !search->over_effort; i++) {
    if (i % SCENARIOS_PER_PROGRESS == 0) run_state(run, "scenario %zu of %zu", i + 1, scenarios);
    Arena scratch = arena_open(run);
    Status status = try_scenario(&scratch, search, i);
    arena_close(&scratch);
    TRY(status);
  }
  return DIMSAT_OK;
}

static Status sum_or_simulate(WorstScenarioSearch *search) {
  TRY(try_all(search));
  if (!search->over_effort) return DIMSAT_OK;
  size_t draws_of_one = SIMULATED_DRAWS_IN_ALL / search->context->scenarios.count;
  size_t affordable = draws_of_one / (search->strategy->examples + 1);
  size_t capped = MIN(affordable, MOST_SIMULATED_RUNS);
  search->runs = MAX(capped, FEWEST_SIMULATED_RUNS);
  return try_all(search);
}

/* A chance that is enough often comes long before the last run ends, so the search starts with few
 * queries, and takes more until it has that chance. */
static Status search_to(WorstScenarioSearch *search, Horizon horizon) {
  search->most_queries = horizon.enough ? CHANCES_FIRST_HORIZON : horizon.queries;
  for (;;) {
    TRY(sum_or_simulate(search));
    if (reaches_horizon(search->success, horizon)) return DIMSAT_OK;
    search->most_queries *= CHANCES_HORIZON_GROWTH;
  }
}

/* By the inequality of Dvoretzky, Kiefer and Wolfowitz, the estimates of one scenario are all
 * within e of the truth but for a chance of 2 exp(-2 runs e^2). A union bound covers the scenarios.
 */
static double margin_of(size_t runs, size_t scenarios) {
  double risk_of_one = (1 - ESTIMATE_CONFIDENCE) / (double)scenarios;
  return sqrt(log(2 / risk_of_one) / (2 * (double)runs));
}

Status chances_of_strategy(Strategy *strategy, Horizon horizon, Chances *out) {
  const LearningContext *context = strategy->context;
  assert(context->scenarios.count > 0);
  *out = (Chances){.success = fractions_new(context->arena, 0), .hardest = NONE};
  WorstScenarioSearch search = {.strategy = strategy,
                                .context = context,
                                .runs = horizon.runs,
                                .success = fractions_new(context->arena, 0),
                                .within = fraction_new(context->arena)};
  if (!out->success || !search.success || !search.within) return DIMSAT_NO_MEMORY;
  TRY(search_to(&search, horizon));

  /* Cuts the list at the first chance that is enough. */
  Fractions prefix = *search.success;
  prefix.count = 1;
  while (!reaches_horizon(&prefix, horizon)) prefix.count++;
  assert(prefix.count <= search.hardest.count && search.hardest.at);
  TRY(fractions_resize(search.success, prefix.count));
  out->success = search.success;
  if (!fraction_is_one(fractions_last(out->success)))
    out->hardest = search.hardest.at[prefix.count - 1];
  out->runs = search.runs;
  if (out->runs) out->margin = margin_of(out->runs, context->scenarios.count);
  return DIMSAT_OK;
}
