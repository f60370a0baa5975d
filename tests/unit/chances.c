/* Chances under a distribution. tests/cli/test_learn.py has the brute force for the optima. */
#include "commands/learn/given.h"
#include "learn/chances/bayes.h"
#include "learn/chances/pareto.h"
#include "tests/support/harness.h"

#include <math.h>

static const Learner *const NAMED[] = {&HALVING_LEARNER, &CERTIFICATES_LEARNER, &STRONG_LEARNER,
                                       &SMALLEST_LEARNER, &OPTIMAL_LEARNER};

/* A random target of a random class, with weights from 0 to 3. */
static LearningContext *random_context(Arena *arena, Random *random, bool one_target) {
  LearningContext *context = NEW(arena, LearningContext, 1);
  Class *cls = class_random(arena, random, 4, 2 + random_below(random, one_target ? 9 : 4), 2, 0.5);
  assert_ok(learning_context_open(arena, cls, context));
  if (one_target) context->target = random_below(random, cls->targets.count);
  Word digits = random_word(random);
  const char *weights = arena_print(arena, "%d,%d,%d,%d", (int)(digits & 3), (int)(digits >> 2 & 3),
                                    (int)(digits >> 4 & 3), 1 + (int)(digits >> 6 & 1));
  assert_ok(given_scenarios(context, NULL, weights));
  context->seed = digits;
  return context;
}

static Strategy *open_strategy(LearningContext *context, const Learner *learner, size_t examples) {
  Strategy *strategy = NEW(context->arena, Strategy, 1);
  context->model = learner->model;
  assert_ok(strategy_open(context, learner, examples, strategy));
  return strategy;
}

static mpq_srcptr last_of(const Chances *chances) {
  return chances->success->at[chances->success->count - 1];
}

static double chance_of(Strategy *strategy, size_t queries) {
  Chances chances;
  assert_ok(chances_of_strategy(strategy, (Horizon){.queries = queries}, &chances));
  assert_int_equal(chances.runs, 0);
  return mpq_get_d(last_of(&chances));
}

static double weight_of(const Distribution *distribution, size_t x) {
  return distribution->weights ? mpq_get_d(distribution->weights->at[x])
                               : bit_get(distribution->support, x);
}

/* The sum over the tree of transcripts, from the definitions. */
static double tree_sum(Strategy *strategy, size_t step, StrategyState state, size_t steps) {
  const Scenario *scenario = strategy->context->scenarios.at;
  const Word *target = rows_at(&strategy->context->cls->targets, scenario->target);
  Query query;
  if (step == steps) return 0;
  assert_ok(strategy_ask(strategy, step, state, &query));
  double total = 0, sum = 0, least = 1;
  for (size_t x = 0; x < strategy->context->cls->points; x++) {
    bool label = bit_get(target, x);
    double weight = query.kind == QUERY_MEMBERSHIP ? 1 : weight_of(scenario->distribution, x);
    if (query.kind == QUERY_MEMBERSHIP && x != query.point) continue;
    if (query.kind == QUERY_EQUIVALENCE && bit_get(query.hypothesis, x) == label) continue;
    StrategyState next;
    assert_ok(strategy_next(strategy, step, state, example_of(x, label), &next));
    double rest = tree_sum(strategy, step + 1, next, steps);
    total += weight;
    sum += weight * rest;
    least = fmin(least, rest);
  }
  if (total == 0) return 1;
  return strategy->examples && !strategy->round_steps && step >= strategy->examples ? least
                                                                                    : sum / total;
}

static void assert_near(double a, double b, double margin) {
  if (!(fabs(a - b) <= margin)) fail_msg("%.12f and %.12f differ by more than %g", a, b, margin);
}

static void exact_chances_are_the_sum_over_transcripts(void **state) {
  Random random = {1};
  for (size_t i = 0; i < 600; i++) {
    size_t examples = i % 3, queries = 1 + i % 4;
    Strategy *strategy =
        open_strategy(random_context(*state, &random, true), NAMED[i % 5], examples);
    assert_near(chance_of(strategy, queries),
                tree_sum(strategy, 0, STATE_START, examples + queries), 1e-12);
  }
}

static void the_worst_scenario_is_the_least_of_them_all(void **state) {
  Random random = {8};
  for (size_t i = 0; i < 300; i++) {
    LearningContext *context = random_context(*state, &random, false);
    size_t examples = i % 4, queries = 1 + i % 3;
    Strategy *strategy = open_strategy(context, NAMED[i % 5], examples);
    Chances chances;
    assert_ok(chances_of_strategy(strategy, (Horizon){.queries = queries}, &chances));
    Scenarios all = context->scenarios;
    for (size_t q = 0; q < chances.success->count; q++) {
      double least = 1;
      for (context->scenarios.at = all.at; context->scenarios.at < all.at + all.count;
           context->scenarios.at++)
        least = fmin(least, tree_sum(strategy, 0, STATE_START, examples + q));
      assert_near(mpq_get_d(chances.success->at[q]), least, 1e-12);
    }
  }
}

static void conversion_loses_no_chance(void **state) {
  Random random = {10};
  for (size_t i = 0; i < 120; i++) {
    size_t examples = 1 + i / 5 % 2, queries = 1 + i / 10 % 2;
    size_t budget = (examples + 1) * (examples + queries);
    Strategy *strategy =
        open_strategy(random_context(*state, &random, true), NAMED[i % 5], examples);
    double before = chance_of(strategy, queries);
    assert_int_equal(strategy_convert(strategy, queries), budget);
    double after = chance_of(strategy, budget);
    assert_true(after >= before);
    if (budget <= 9) assert_near(after, tree_sum(strategy, 0, STATE_START, budget), 1e-12);
  }
}

static void simulations_agree_with_exact_chances(void **state) {
  Random random = {4};
  for (size_t i = 0; i < 90; i++) {
    size_t queries = 1 + i % 2, examples = i % 3;
    Strategy *strategy =
        open_strategy(random_context(*state, &random, i % 4), NAMED[i % 5], examples);
    if (examples && i % 7 < 2) {
      strategy_convert(strategy, queries);
      queries = examples + queries + 1;
    }
    Chances estimate;
    assert_ok(
        chances_of_strategy(strategy, (Horizon){.queries = queries, .runs = 2000}, &estimate));
    assert_true(estimate.runs == 2000 && estimate.margin < 0.04);
    assert_near(mpq_get_d(last_of(&estimate)), chance_of(strategy, queries), estimate.margin);
  }
}

static void no_learner_beats_the_optima(void **state) {
  Random random = {5};
  const Learner *proper[] = {&STRONG_LEARNER, &SMALLEST_LEARNER, &OPTIMAL_LEARNER};
  for (size_t i = 0; i < 90; i++) {
    LearningContext *context = random_context(*state, &random, false);
    size_t examples = i % 5 == 0;
    Horizon horizon = {.queries = 1 + i / 3 % 3};
    Chances own, best, bayes;
    assert_ok(chances_of_strategy(open_strategy(context, proper[i % 3], examples), horizon, &own));
    assert_ok(chances_of_optimum(context, examples, IN_WORST_SCENARIO, horizon, &best));
    assert_ok(chances_of_optimum(context, examples, ON_AVERAGE, horizon, &bayes));
    assert_true(mpq_cmp(last_of(&own), last_of(&best)) <= 0);
    assert_true(mpq_cmp(last_of(&best), last_of(&bayes)) <= 0);
  }
}

static void the_two_recursions_agree_on_the_average(void **state) {
  Arena *arena = *state;
  Random random = {6};
  Fractions *losses = fractions_new(arena, 2);
  for (size_t i = 0; i < 150; i++) {
    OptimumProblem problem;
    ParetoSearch *pareto;
    BayesSearch *bayes;
    assert_ok(optimum_problem_open(arena, random_context(arena, &random, false), false, &problem));
    assert_ok(pareto_new(arena, &problem, &pareto));
    assert_ok(bayes_new(arena, &problem, &bayes));
    assert_ok(pareto_loss(pareto, 0, i % 4, ON_AVERAGE, losses->at[0]));
    assert_ok(bayes_loss(bayes, i % 4, losses->at[1]));
    assert_true(mpq_equal(losses->at[0], losses->at[1]));
  }
}

static void numbers_are_read_exactly(void **state) {
  Arena *arena = *state;
  static const char *const GOOD[][2] = {
      {"3", "3"},        {"6/8", "3/4"},    {"0.1", "1/10"},    {".5", "1/2"}, {"2.", "2"},
      {"1.5E+2", "150"}, {"25e-3", "1/40"}, {" 1 / 3 ", "1/3"}, {"010", "10"}, {"0/7", "0"}};
  static const char *const BAD[] = {"",   "-1",  "1/0",     "1/",  "/2",  "1.5/2", "e3",
                                    "1e", "1 2", "1e99999", "nan", "0x1", "."};
  mpq_ptr value = fractions_new(arena, 1)->at[0];
  for (size_t i = 0; i < LENGTH(GOOD); i++) {
    assert_ok(fraction_parse(arena->run, "it", GOOD[i][0], value));
    assert_string_equal(fraction_text(arena, value), GOOD[i][1]);
  }
  for (size_t i = 0; i < LENGTH(BAD); i++)
    assert_int_equal(fraction_parse(arena->run, "it", BAD[i], value), DIMSAT_INVALID);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(exact_chances_are_the_sum_over_transcripts),
      TEST(the_worst_scenario_is_the_least_of_them_all),
      TEST(conversion_loses_no_chance),
      TEST(simulations_agree_with_exact_chances),
      TEST(no_learner_beats_the_optima),
      TEST(the_two_recursions_agree_on_the_average),
      TEST(numbers_are_read_exactly),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
