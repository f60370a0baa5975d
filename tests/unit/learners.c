/* Learners against adversaries, on seeded random classes, with the measures by brute force. */
#include "class/boolean.h"
#include "commands/learn/given.h"
#include "learn/teachers/teacher.h"
#include "tests/support/brute.h"
#include "tests/support/harness.h"

#include <math.h>

static Strategy *open_strategy(Arena *arena, const Class *cls, const Learner *learner,
                               QueryModel model, bool doubling) {
  LearningContext *context = NEW(arena, LearningContext, 1);
  Strategy *strategy = NEW(arena, Strategy, 1);
  assert_ok(learning_context_open(arena, cls, context));
  context->model = model;
  context->doubling = doubling;
  assert_ok(given_scenarios(context, NULL, NULL));
  assert_ok(strategy_open(context, learner, 0, strategy));
  return strategy;
}

static const Word *target_row(const Strategy *strategy, size_t target) {
  return rows_at(&strategy->context->cls->targets, target);
}

/* Tries every counterexample for one target, with no bounds and no memory. */
static size_t longest_for(Strategy *strategy, const Word *target, StrategyState state) {
  Query query;
  size_t longest = 0;
  assert_ok(strategy_ask(strategy, 0, state, &query));
  if (query.kind == QUERY_NONE) return 0;
  for (size_t x = 0; x < strategy->context->cls->points; x++) {
    if (query.kind == QUERY_MEMBERSHIP ? x != query.point
                                       : bit_get(query.hypothesis, x) == bit_get(target, x))
      continue;
    StrategyState next;
    assert_ok(strategy_next(strategy, 0, state, example_of(x, bit_get(target, x)), &next));
    size_t rest = longest_for(strategy, target, next);
    longest = MAX(longest, rest);
  }
  return 1 + longest;
}

static bool is_hypothesis(const Class *cls, const Word *row) {
  for (size_t i = 0; i < cls->hypotheses.count; i++)
    if (bits_equal(rows_at(&cls->hypotheses, i), row, cls->words)) return true;
  return cls->all_hypotheses;
}

/* Plays, and checks that each query is allowed, each answer true and each count right. */
static size_t honest_run(Strategy *strategy, const Teacher *teacher) {
  const LearningContext *context = strategy->context;
  const Class *cls = context->cls;
  Dialogue dialogue;
  Sample seen;
  assert_ok(dialogue_run(strategy, teacher, &dialogue));
  assert_ok(sample_new(context->arena, cls->points, &seen));
  const Word *target = target_row(strategy, dialogue.target);
  size_t left = cls->targets.count;
  for (size_t i = 0; i < dialogue.transcript.count; i++) {
    const QueryExchange *exchange = &dialogue.transcript.at[i];
    size_t point = example_point(exchange->answer);
    if (exchange->query.kind == QUERY_MEMBERSHIP) {
      assert_int_not_equal(context->model, MODEL_EQ);
      assert_int_equal(point, exchange->query.point);
    } else {
      assert_int_not_equal(context->model, MODEL_MQ);
      assert_true(strategy->learner == &HALVING_LEARNER ||
                  is_hypothesis(cls, exchange->query.hypothesis));
      assert_true(exchange->answer == TEACHER_YES
                      ? bits_equal(exchange->query.hypothesis, target, cls->words)
                      : bit_get(exchange->query.hypothesis, point) !=
                            example_label(exchange->answer));
    }
    if (exchange->answer != TEACHER_YES) sample_add(seen, exchange->answer);
    left = 0;
    for (size_t c = 0; c < cls->targets.count; c++)
      left += sample_agrees(seen, target_row(strategy, c), cls->words);
    assert_int_equal(exchange->left, left);
  }
  assert_true(sample_agrees(seen, target, cls->words));
  assert_true(context->model == MODEL_MQ
                  ? left == 1
                  : dialogue.transcript.at[dialogue.transcript.count - 1].answer == TEACHER_YES);
  assert_int_equal(dialogue.queries, dialogue.transcript.count);
  return dialogue.queries;
}

/* The worst case, checked against the plain search, the other teachers and the model's optimum. */
static size_t checked_worst(Strategy *strategy) {
  static const char *const OPTIMA[] = {"lc_eq", "lc_mq", "lc_eqmq"};
  LearningContext *context = strategy->context;
  const Class *cls = context->cls;
  size_t longest = 0;
  for (context->target = 0; context->target < cls->targets.count; context->target++) {
    size_t own = longest_for(strategy, target_row(strategy, context->target), STATE_START);
    assert_int_equal(honest_run(strategy, &WORST_TEACHER), own);
    assert_in_range(honest_run(strategy, &TARGET_TEACHER), 0, own);
    longest = MAX(longest, own);
  }
  context->target = NONE;
  assert_int_equal(honest_run(strategy, &WORST_TEACHER), longest);
  assert_in_range(honest_run(strategy, &DISTRIBUTION_TEACHER), 0, longest);

  bool proper = strategy->learner != &HALVING_LEARNER;
  DimsatValue afp = brute_value(cls, "afp");
  int64_t by_sample = 0, by_fingerprint = 0;
  if (proper && context->model == MODEL_EQ) {
    by_sample = brute_measure(cls, "sdim");
    by_fingerprint = (afp.numerator + afp.denominator - 1) / afp.denominator;
  }
  if (context->model == MODEL_EQMQ) by_sample = brute_measure(cls, "cdim");
  assert_in_range(honest_run(strategy, &SAMPLE_TEACHER), by_sample, longest);
  assert_in_range(honest_run(strategy, &FINGERPRINT_TEACHER), by_fingerprint, longest);
  assert_in_range(proper ? brute_measure(cls, OPTIMA[context->model])
                         : brute_measure(cls, "ldim") + 1,
                  0, longest);
  return longest;
}

static size_t worst_of(Arena *arena, const Class *cls, const Learner *learner, QueryModel model) {
  return checked_worst(open_strategy(arena, cls, learner, model, false));
}

static void check_learners(Arena *arena, const Class *cls) {
  double targets = (double)cls->targets.count;
  double cdim = (double)brute_measure(cls, "cdim"), sdim = (double)brute_measure(cls, "sdim");
  assert_in_range(worst_of(arena, cls, &HALVING_LEARNER, MODEL_EQ), 1, floor(log2(targets)) + 1);
  assert_in_range(worst_of(arena, cls, &CERTIFICATES_LEARNER, MODEL_EQMQ), 1,
                  ceil(cdim * log2(targets)) + 1);
  assert_in_range(worst_of(arena, cls, &STRONG_LEARNER, MODEL_EQ), 1,
                  ceil(fmax(2, sdim) * log(targets)) + 1);
  assert_in_range(worst_of(arena, cls, &SMALLEST_LEARNER, MODEL_EQ), 1, targets);
  assert_int_equal(worst_of(arena, cls, &OPTIMAL_LEARNER, MODEL_EQ), brute_measure(cls, "lc_eq"));
  assert_int_equal(worst_of(arena, cls, &OPTIMAL_LEARNER, MODEL_MQ), brute_measure(cls, "lc_mq"));
  assert_int_equal(worst_of(arena, cls, &OPTIMAL_LEARNER, MODEL_EQMQ),
                   brute_measure(cls, "lc_eqmq"));
}

static void learners_lie_between_the_optimum_and_their_bounds(void **state) {
  Random random = {7};
  for (size_t i = 0; i < 150; i++) {
    Arena arena = arena_open(((Arena *)*state)->run);
    Class *cls = class_random(&arena, &random, 1 + i % 6, 1 + random_below(&random, 10),
                              i % 5 < 2 ? random_below(&random, 8) : 0, i % 4 ? 0.5 : 0.2);
    Class unlimited = class_view(&cls->hypotheses, cls->targets.count, true);
    check_learners(&arena, i % 7 ? cls : &unlimited);
    arena_close(&arena);
  }
}

static void the_printed_bounds_fail_where_they_are_known_to(void **state) {
  Arena *arena = *state;
  Class *two = class_from_text(arena, "0,1", "-");
  Class *singletons = class_from_text(arena, "1000,0100,0010,0001", "-");
  Class *power = class_from_text(
      arena, "0000,0001,0010,0011,0100,0101,0110,0111,1000,1001,1010,1011,1100,1101,1110,1111",
      "-");
  assert_int_equal(worst_of(arena, two, &HALVING_LEARNER, MODEL_EQ), 2);
  assert_int_equal(worst_of(arena, singletons, &CERTIFICATES_LEARNER, MODEL_EQMQ), 4);
  assert_int_equal(worst_of(arena, singletons, &SORTED_LEARNER, MODEL_EQ), 4);
  assert_int_equal(
      honest_run(open_strategy(arena, power, &STRONG_LEARNER, MODEL_EQ, false), &WORST_TEACHER), 5);
}

/* The rule of Theorem 2, at each query of the longest run. */
static void strong_follows_every_clear_majority(void **state) {
  Arena *arena = *state;
  Random random = {2};
  for (size_t i = 0; i < 60; i++) {
    Class *cls = class_random(arena, &random, 7, 40, i % 2 * 20, i % 3 ? 0.5 : 0.25);
    size_t d = (size_t)MAX(2, brute_measure(cls, "sdim")), before = cls->targets.count;
    Dialogue dialogue;
    assert_ok(dialogue_run(open_strategy(arena, cls, &STRONG_LEARNER, MODEL_EQ, false),
                           &WORST_TEACHER, &dialogue));
    for (size_t q = 0; q + 1 < dialogue.transcript.count; q++) {
      assert_in_range(dialogue.transcript.at[q].left * d, 1, before * (d - 1));
      before = dialogue.transcript.at[q].left;
    }
  }
}

static void doubling_keeps_to_the_sum_over_its_rounds(void **state) {
  Arena *arena = *state;
  Random random = {3};
  for (size_t i = 0; i < 60; i++) {
    Class *cls = class_random(arena, &random, 5, 10, 0, 0.5);
    cls->sizes = NEW(arena, uint32_t, cls->targets.count);
    for (size_t c = 0; c < cls->targets.count; c++)
      cls->sizes[c] = (uint32_t)random_below(&random, 7);
    size_t sum = 0, voters = 0;
    for (size_t bound = 1; voters < cls->targets.count; bound *= 2) {
      voters = 0;
      for (size_t c = 0; c < cls->targets.count; c++) voters += cls->sizes[c] <= bound;
      if (voters) sum += (size_t)log2((double)voters) + 1;
    }
    assert_in_range(checked_worst(open_strategy(arena, cls, &HALVING_LEARNER, MODEL_EQ, true)), 1,
                    doubling_most(cls));
    assert_in_range(doubling_most(cls), 1, sum);
  }
}

static void teaching_keeps_to_its_bound_on_projection_closed_classes(void **state) {
  Arena *arena = *state;
  Random random = {9};
  for (size_t i = 0; i < 40; i++) {
    size_t variables = 2 + i % 2;
    RowSet set = rowset_empty(word_bit(variables));
    for (size_t seeds = 0; seeds < 1 + i % 3; seeds++)
      assert_ok(
          rowset_add(arena, &set, &(Word){random_word(&random) % word_bit(set.rows.width)}, NULL));
    for (size_t c = 0; c < set.rows.count; c++)
      for (size_t literal = 0; literal < 2 * variables; literal++) {
        Word row;
        row_project(rows_at(&set.rows, c), variables, literal / 2, literal % 2, &row);
        assert_ok(rowset_add(arena, &set, &row, NULL));
      }
    Class cls = class_view(&set.rows, set.rows.count, false);
    cls.variables = variables;
    size_t worst =
        honest_run(open_strategy(arena, &cls, &TEACHING_LEARNER, MODEL_MQ, false), &WORST_TEACHER);
    assert_in_range(worst, brute_measure(&cls, "lc_mq"),
                    2 * brute_measure(&cls, "td") * (int64_t)log2((double)set.rows.count));
    if (set.rows.count <= 10)
      assert_int_equal(worst_of(arena, &cls, &TEACHING_LEARNER, MODEL_MQ), worst);
  }
}

static void many_points_and_targets_change_nothing(void **state) {
  Arena *arena = *state;
  Rows rows;
  assert_ok(rows_new(arena, 130, 130, &rows));
  for (size_t i = 0; i < rows.count; i++) bit_set(rows_at(&rows, i), i);
  Class singletons = class_view(&rows, rows.count, false);
  const Learner *proper[] = {&CERTIFICATES_LEARNER, &STRONG_LEARNER, &SORTED_LEARNER,
                             &SMALLEST_LEARNER};
  for (size_t i = 0; i < LENGTH(proper); i++) {
    Strategy *strategy = open_strategy(arena, &singletons, proper[i], proper[i]->model, false);
    assert_int_equal(honest_run(strategy, &WORST_TEACHER), 130);
  }
  assert_int_equal(honest_run(open_strategy(arena, &singletons, &HALVING_LEARNER, MODEL_EQ, false),
                              &WORST_TEACHER),
                   2);
}

static void the_entry_point_refuses_bad_arguments(void **state) {
  Arena *arena = *state;
  Run *run = arena->run;
  Class *cls = class_from_text(arena, "10,01", "-");
  DimsatLearning good = {.learner = "halving"};
  DimsatReport *report;
  assert_int_equal(dimsat_learn(NULL, NULL, cls, &good, &report), DIMSAT_INVALID);
  assert_int_equal(dimsat_learn(run, NULL, NULL, &good, &report), DIMSAT_INVALID);
  assert_int_equal(dimsat_learn(run, NULL, cls, NULL, &report), DIMSAT_INVALID);
  assert_int_equal(dimsat_learn(run, NULL, cls, &good, NULL), DIMSAT_INVALID);
  const DimsatLearning invalid[] = {
      {0},
      {.learner = ""},
      {.learner = "halving", .teacher = ""},
      {.learner = "optimal", .model = ""},
      {.learner = "halving", .target = ""},
      {.learner = "halving", .weights = ""},
      {.learner = "halving", .weights = "="},
      {.learner = "halving", .delta = ""},
      {.learner = "halving", .doubling = true},
      {.learner = "bayes", .teacher = "worst", .weights = "1,1"},
  };
  for (size_t i = 0; i < LENGTH(invalid); i++) {
    assert_int_equal(dimsat_learn(run, NULL, cls, &invalid[i], &report), DIMSAT_INVALID);
    assert_null(report);
  }
  const DimsatLearning too_large[] = {
      {.learner = "halving", .queries = SIZE_MAX},
      {.learner = "halving", .examples = SIZE_MAX},
      {.learner = "halving", .queries = 1, .simulate = SIZE_MAX},
  };
  for (size_t i = 0; i < LENGTH(too_large); i++)
    assert_int_equal(dimsat_learn(run, NULL, cls, &too_large[i], &report), DIMSAT_TOO_LARGE);
  assert_ok(dimsat_learn(run, NULL, cls, &good, &report));
  dimsat_report_free(report);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(learners_lie_between_the_optimum_and_their_bounds),
      TEST(the_printed_bounds_fail_where_they_are_known_to),
      TEST(strong_follows_every_clear_majority),
      TEST(doubling_keeps_to_the_sum_over_its_rounds),
      TEST(teaching_keeps_to_its_bound_on_projection_closed_classes),
      TEST(many_points_and_targets_change_nothing),
      TEST(the_entry_point_refuses_bad_arguments),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
