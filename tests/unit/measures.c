/* The twelve measures of teaching, queries and shattering, against brute
 * force and classes whose values are known by argument. Every result also passes its own check. */
#include "base/memory.h"
#include "base/tuning/runs.h"
#include "measures/analysis.h"
#include "tests/support/brute.h"
#include "tests/support/harness.h"

enum { ROUNDS = 400 };

static const Measure *const TWELVE[] = {&TD,      &TD_MIN, &XTD,  &AFP,  &LC_EQ, &LC_MQ,
                                        &LC_EQMQ, &VC,     &LDIM, &STAR, &RTD,   &NCTD};

static Value computed(Arena *arena, const Class *cls, const Measure *measure) {
  Analysis analysis = analysis_open(arena->run, cls);
  Status status = analysis_narrow(&analysis, measure, GOAL_EXACT);
  if (status) fail_msg("%s: %s", measure->name, dimsat_message(arena->run));
  Result result = *analysis_result(&analysis, measure);
  analysis_close(&analysis);
  assert_true(result_exact(&result));
  return result.lower;
}

static void expect(Arena *arena, const Class *cls, const Measure *measure, Value expected) {
  Value value = computed(arena, cls, measure);
  if (value.numerator == expected.numerator && value.denominator == expected.denominator) return;
  for (size_t h = 0; h < cls->hypotheses.count; h++)
    print_message("%s%s", h == cls->targets.count ? " | " : " ", class_concept_name(arena, cls, h));
  fail_msg("%s is %d/%d, not %d/%d", measure->name, (int)value.numerator, (int)value.denominator,
           (int)expected.numerator, (int)expected.denominator);
}

static bool brute_is_quick(const Class *cls, const Measure *measure) {
  if (measure == &AFP) return cls->targets.count <= 12 && (!cls->all_hypotheses || cls->points < 6);
  if (measure == &NCTD) return cls->targets.count <= 10;
  if (measure == &LC_EQ || measure == &LC_EQMQ) return cls->points <= (cls->all_hypotheses ? 6 : 7);
  return true;
}

static Class *varied_class(Arena *arena, Random *random, size_t points, size_t most) {
  bool symmetric = random_below(random, 2);
  size_t targets = 1 + random_below(random, symmetric ? most / 3 : most);
  size_t others = random_below(random, 2) * random_below(random, symmetric ? most / 3 : 2 * most);
  double density = 0.1 + 0.4 * random_unit(random);
  Class *cls = (symmetric ? class_random_symmetric : class_random)(arena, random, points, targets,
                                                                   others, density);
  if (!random_below(random, 8)) *cls = class_view(&cls->hypotheses, cls->targets.count, true);
  return cls;
}

static void compare_with_brute(Arena *arena, const Class *cls) {
  for (size_t i = 0; i < LENGTH(TWELVE); i++)
    if (brute_is_quick(cls, TWELVE[i]))
      expect(arena, cls, TWELVE[i], brute_value(cls, TWELVE[i]->name));
}

static void random_classes(void **state) {
  Random random = {1};
  for (size_t round = 0; round < ROUNDS; round++) {
    size_t points = 3 + random_below(&random, 6);
    compare_with_brute(*state, varied_class(*state, &random, points, round % 2 ? 12 : 60));
  }
}

/* Here afp starts from sph and sdim, and games are long enough for the bounds from counting. */
static void sparse_classes_on_more_points(void **state) {
  Random random = {2};
  for (size_t round = 0; round < ROUNDS / 20; round++) {
    Class *cls = class_random(*state, &random, 9, 10 + round % 12, round % 3, 0.12);
    Rows rows = rows_empty(9);
    for (size_t h = 0; h < cls->hypotheses.count; h++)
      if (*rows_at(&cls->hypotheses, h))
        assert_ok(rows_push(*state, &rows, rows_at(&cls->hypotheses, h)));
    *cls = class_view(&rows, rows.count - round % 3, false);
    compare_with_brute(*state, cls);
    expect(*state, cls, &LC_EQ, brute_value(cls, "lc_eq"));
    expect(*state, cls, &LC_EQMQ, brute_value(cls, "lc_eqmq"));
  }
}

static void fractional_fingerprints(void **state) {
  Random random = {3};
  size_t fractions = 0;
  for (size_t round = 0; round < ROUNDS / 2; round++) {
    size_t points = 5 + round % 5, targets = 7 + round % 4;
    RowSet set = rowset_empty(points);
    /* The targets have two ones each, and H lacks the zero row and a few others. */
    while (set.rows.count < targets) {
      Word row = random_below(&random, word_bit(points));
      if (word_count(row) == 2) assert_ok(rowset_add(*state, &set, &row, NULL));
    }
    for (Word row = 1; row < word_bit(points); row++)
      if (random_below(&random, 8)) assert_ok(rowset_add(*state, &set, &row, NULL));
    Class cls = class_view(&set.rows, targets, false);
    Value value = brute_value(&cls, "afp");
    fractions += value.denominator > 1;
    expect(*state, &cls, &AFP, value);
  }
  assert_true(fractions > 5);
}

/* Copies of points and constant points, which change none of the twelve. */
static Class *widened(Arena *arena, Random *random, const Class *cls, size_t points) {
  Rows rows;
  assert_ok(rows_new(arena, points, cls->hypotheses.count, &rows));
  for (size_t x = 0; x < points; x++)
    for (size_t h = 0; h < rows.count && x < cls->points + 4; h++)
      bit_put(rows_at(&rows, h), x, bit_get(rows_at(&cls->hypotheses, h), x % cls->points));
  Class wide = class_view(&rows, cls->targets.count, cls->all_hypotheses);
  return class_disguised(arena, random, &wide);
}

static void past_64_points(void **state) {
  Random random = {4};
  for (size_t round = 0; round < ROUNDS / 5; round++) {
    Class *cls = varied_class(*state, &random, 4 + round % 4, 24);
    Class *wide = widened(*state, &random, cls, round % 2 ? 70 : 150);
    for (size_t i = 0; i < LENGTH(TWELVE); i++)
      expect(*state, wide, TWELVE[i], computed(*state, cls, TWELVE[i]));
  }
}

static void many_singletons(void **state) {
  enum { N = 130 };
  Rows rows;
  assert_ok(rows_new(*state, N, N, &rows));
  for (size_t x = 0; x < N; x++) bit_set(rows_at(&rows, x), x);
  Class cls = class_view(&rows, N, false);
  const int64_t values[] = {1, 1, N - 1, N, N, N - 1, N, 1, 1, N - 1, 1, 1};
  for (size_t i = 0; i < LENGTH(TWELVE); i++) expect(*state, &cls, TWELVE[i], value_of(values[i]));
}

/* Thresholds on a line, in disguise. Every game is a binary search. */
static void a_long_chain(void **state) {
  enum { N = 255 };
  Rows rows;
  assert_ok(rows_new(*state, N, N + 1, &rows));
  for (size_t c = 0; c <= N; c++) bits_fill(rows_at(&rows, c), c);
  Class chain = class_view(&rows, N + 1, false);
  Class *cls = class_disguised(*state, &(Random){10}, &chain);
  const int64_t values[] = {2, 1, 2, 2, 9, 8, 9, 1, 8, 2, 1, 1};
  for (size_t i = 0; i < LENGTH(TWELVE); i++) expect(*state, cls, TWELVE[i], value_of(values[i]));
}

/* Also for a goal that needs no search, in a class too large to compare every pair. */
static void nctd_always_has_teaching_sets(void **state) {
  Arena *arena = *state;
  Class *cls = class_random(arena, &(Random){11}, 40, 200000, 0, 0.5);
  Analysis analysis = analysis_open(arena->run, cls);
  assert_ok(analysis_narrow(&analysis, &NCTD, (Goal){40, 41}));
  assert_int_equal(analysis_result(&analysis, &NCTD)->witness.teaching_sets.count,
                   cls->targets.count);
  analysis_close(&analysis);
}

/* Large enough that vc and the games turn to symmetry, and that threads start. */
static void larger_symmetric_classes(void **state) {
  Random random = {5};
  const Measure *const quick[] = {&TD, &TD_MIN, &XTD, &LC_MQ, &VC, &LDIM, &STAR, &RTD};
  for (size_t round = 0; round < ROUNDS / 40; round++) {
    Class *cls = class_random_symmetric(*state, &random, 10, 10 + 6 * (round % 10), 0, 0.4);
    for (size_t i = 0; i < LENGTH(quick); i++)
      expect(*state, cls, quick[i], brute_value(cls, quick[i]->name));
  }
}

static void close_class(void *cls) { dimsat_class_free(cls); }

static Class *family(Arena *arena, const char *name, const char *n) {
  DimsatDescription *description;
  Class *cls;
  assert_ok(dimsat_family(arena->run, name, &description));
  assert_ok(dimsat_set(description, "n", n));
  assert_ok(dimsat_list(description, &cls));
  dimsat_description_free(description);
  assert_ok(arena_defer(arena, close_class, cls));
  return cls;
}

/* Linear algebra gives these values, which are out of reach without symmetry. */
static void affine_functions_and_halfspaces(void **state) {
  Class *parities = family(*state, "parity", "6");
  const Measure *const ranks[] = {&TD, &TD_MIN, &XTD, &LC_MQ, &VC, &LDIM, &STAR, &RTD};
  for (size_t i = 0; i < LENGTH(ranks); i++) expect(*state, parities, ranks[i], value_of(7));
  expect(*state, parities, &LC_EQ, value_of(8));
  expect(*state, family(*state, "threshold", "5"), &VC, value_of(6));
  /* The constant "false" has a neighbour at every point. */
  expect(*state, family(*state, "monomial", "5"), &LC_MQ, value_of(32));
}

/* The class of Chen, Cheng and Tang, whose nctd takes counting with weights. */
static void a_pigeonhole_refutation(void **state) {
  Class *seeds = class_from_text(*state,
                                 "000001010101,000001110101,000011010101,000101110101,000111010101,"
                                 "001101010101,001101110101,010101110111,011101110111",
                                 "-");
  RowSet set = rowset_empty(12);
  for (size_t i = 0; i < 12 * seeds->targets.count; i++) {
    Word seed = *rows_at(&seeds->targets, i / 12), row = (seed << 12 | seed) >> i % 12 & 0xfff;
    assert_ok(rowset_add(*state, &set, &row, NULL));
  }
  Class cls = class_view(&set.rows, set.rows.count, false);
  expect(*state, &cls, &NCTD, value_of(3));
}

static void engines_agree(void **state) {
  Arena *arena = *state;
  Random random = {6};
  const Measure *const encoded[] = {&VC, &STAR, &NCTD};
  for (size_t round = 0; round < ROUNDS / 10; round++) {
    Class *cls = class_random_symmetric(arena, &random, 9 + round % 4, 2 + round % 4, 0, 0.4);
    for (size_t i = 0; i < LENGTH(encoded); i++) {
      arena->run->settings.engine = DIMSAT_ENGINE_AUTO;
      Value value = computed(arena, cls, encoded[i]);
      arena->run->settings.engine = DIMSAT_ENGINE_SAT;
      expect(arena, cls, encoded[i], value);
    }
  }
}

static void assert_brackets(const Result *result, Value value) {
  assert_true(value_compare(result->lower, value) <= 0 && value_compare(value, result->upper) <= 0);
}

/* One analysis meets random goals for all the measures, and then finds the values. */
static void goals(void **state) {
  Arena *arena = *state;
  Random random = {7};
  for (size_t round = 0; round < ROUNDS / 2; round++) {
    Class *cls = varied_class(arena, &random, 4 + round % 6, 30);
    Analysis analysis = analysis_open(arena->run, cls);
    for (size_t i = 0; i < LENGTH(TWELVE); i++) {
      if (TWELVE[i] == &NCTD && cls->targets.count > 24) continue;
      arena->run->settings.engine = DIMSAT_ENGINE_AUTO;
      Value value = computed(arena, cls, TWELVE[i]);
      if (round % 8 == 0 && cls->targets.count < 16)
        arena->run->settings.engine = DIMSAT_ENGINE_SAT;
      for (int step = 0; step < 3; step++) {
        int64_t floor = (int64_t)random_below(&random, 6) - 1;
        Goal goal = {floor, floor + 1 + (int64_t)random_below(&random, 2)};
        if (step == 2) goal = GOAL_EXACT;
        assert_ok(analysis_narrow(&analysis, TWELVE[i], goal));
        assert_true(result_meets(analysis_result(&analysis, TWELVE[i]), goal));
        assert_brackets(analysis_result(&analysis, TWELVE[i]), value);
      }
    }
    analysis_close(&analysis);
  }
}

/* Wherever the time runs out, the bounds hold and the analysis can go on. */
static void stopping_and_resuming(void **state) {
  Arena *arena = *state;
  Random random = {8};
  Class *cls = class_random(arena, &random, 10, 30, 10, 0.4);
  for (size_t i = 0; i < LENGTH(TWELVE); i++) {
    Value value = computed(arena, cls, TWELVE[i]);
    Run *run = dimsat_run_new(&(DimsatSettings){.seconds = 1e-9});
    Analysis analysis = analysis_open(run, cls);
    for (Status status = DIMSAT_TIMEOUT; status; run->settings.seconds *= 3) {
      dimsat_run_restart(run);
      status = analysis_narrow(&analysis, TWELVE[i], GOAL_EXACT);
      assert_true(!status || status == DIMSAT_TIMEOUT);
      assert_brackets(analysis_result(&analysis, TWELVE[i]), value);
    }
    assert_true(result_exact(analysis_result(&analysis, TWELVE[i])));
    analysis_close(&analysis);
    dimsat_run_free(run);
  }
}

static Goal random_goal(Random *random) {
  if (!random_below(random, 3)) return GOAL_EXACT;
  int64_t floor = (int64_t)random_below(random, 7) - 1;
  return (Goal){floor, floor + 1 + (int64_t)random_below(random, 2)};
}

/* What the measures' own checks leave open, because they accept a witness that is absent. */
static void assert_witness_is_whole(const Class *cls, const Result *result) {
  const Measure *measure = result->measure;
  const Witness *witness = &result->witness;
  Value first_upper = result_without_search(measure, cls).upper;
  bool teaches_upper = measure == &TD_MIN || measure == &RTD || measure == &NCTD;
  if (teaches_upper && value_compare(result->upper, first_upper) < 0)
    assert_true(witness->teaching_sets.count);
  assert_true(!witness->sample.support == !witness->certificate.support || measure == &STAR);
  assert_true(!witness->subclass == !witness->fingerprints || measure == &RTD);
}

/* Lets the analysis's own arena, which holds the witnesses and caches, grow by just this much. An
 * arena is billed in steps, so it is first brought that close to its next bill. */
static void limit_growth(Analysis *analysis, size_t bytes) {
  Run *run = analysis->run;
  run->settings.memory = SIZE_MAX;
  if (bytes >= BILLING_STEP_BYTES) return;
  assert_ok(arena_charge(&analysis->arena, BILLING_STEP_BYTES + 1));
  assert_ok(arena_charge(&analysis->arena, BILLING_STEP_BYTES - bytes));
  run->settings.memory = memory_held(run);
}

/* Narrows with this many more bytes, and perhaps with no time at all. True if it was stopped. */
static bool narrow_within(Analysis *analysis, const Measure *measure, Goal goal, Value value,
                          size_t bytes, bool has_time) {
  Run *run = analysis->run;
  limit_growth(analysis, bytes);
  run->settings.seconds = has_time ? 0 : 1e-12;
  dimsat_run_restart(run);
  Status status = analysis_narrow(analysis, measure, goal);
  if (status && !stopped_early(status)) fail_msg("%s: %s", measure->name, dimsat_message(run));
  const Result *result = analysis_result(analysis, measure);
  assert_true(status || result_meets(result, goal));
  assert_brackets(result, value);
  assert_witness_is_whole(analysis->cls, result);
  return status;
}

/* The memory limit rises in steps smaller than any allocation, so each one that sets a new peak
 * fails. The stopped analysis then gets other goals under other limits, and at last none. */
static size_t sweep_memory_limits(Run *run, Random *random, const Class *cls,
                                  const Measure *measure, Value value) {
  enum { STEP_BYTES = 40, LATER_GOALS = 2 };
  Goal first_goal = random_goal(random);
  Analysis unlimited = analysis_open(run, cls);
  assert_false(narrow_within(&unlimited, measure, first_goal, value, NONE, true));
  size_t needed = unlimited.arena.held;
  analysis_close(&unlimited);
  size_t stops = 0;
  for (size_t bytes = 0; bytes < needed; bytes += STEP_BYTES) {
    Analysis analysis = analysis_open(run, cls);
    stops += narrow_within(&analysis, measure, first_goal, value, bytes, true);
    for (int i = 0; i < LATER_GOALS; i++) {
      Goal goal = random_goal(random);
      size_t later_bytes = random_below(random, 2 * bytes + 1);
      narrow_within(&analysis, measure, goal, value, later_bytes, random_below(random, 2));
    }
    assert_false(narrow_within(&analysis, measure, GOAL_EXACT, value, NONE, true));
    analysis_close(&analysis);
  }
  return stops;
}

/* A bound and its witness change together or not at all, wherever the run stops. */
static void stopping_anywhere(void **state) {
  Arena *arena = *state;
  Random random = {12};
  Run *run = dimsat_run_new(&(DimsatSettings){.threads = 1});
  size_t stops = 0;
  for (size_t i = 0; i < LENGTH(TWELVE); i++)
    for (size_t round = 0; round < ROUNDS / 40; round++) {
      Class *cls = varied_class(arena, &random, 4 + round % 6, 18);
      stops += sweep_memory_limits(run, &random, cls, TWELVE[i], computed(arena, cls, TWELVE[i]));
    }
  assert_true(stops > ROUNDS);
  dimsat_run_free(run);
}

/* Each witness proves a bound, so it must not pass for a better one. */
static void checks_reject_a_better_bound(void **state) {
  Arena *arena = *state;
  Class *cls =
      class_from_text(arena, "00011,00110,01100,11000,10001,01011,10110,01101,11010,10101", "-");
  Analysis analysis = analysis_open(arena->run, cls);
  for (size_t i = 0; i < LENGTH(TWELVE); i++) {
    const Measure *measure = TWELVE[i];
    assert_ok(analysis_narrow(&analysis, measure, GOAL_EXACT));
    Result result = *analysis_result(&analysis, measure);
    if (result.witness.teaching_sets.count || (result.witness.tree.count && measure != &LDIM))
      result.upper.numerator--;
    else
      result.lower.numerator++;
    assert_false(measure->check(arena, cls, &result));
  }
  analysis_close(&analysis);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(random_classes),
                                     TEST(sparse_classes_on_more_points),
                                     TEST(fractional_fingerprints),
                                     TEST(past_64_points),
                                     TEST(many_singletons),
                                     TEST(a_long_chain),
                                     TEST(nctd_always_has_teaching_sets),
                                     TEST(larger_symmetric_classes),
                                     TEST(affine_functions_and_halfspaces),
                                     TEST(a_pigeonhole_refutation),
                                     TEST(engines_agree),
                                     TEST(goals),
                                     TEST(stopping_and_resuming),
                                     TEST(stopping_anywhere),
                                     TEST(checks_reject_a_better_bound)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
