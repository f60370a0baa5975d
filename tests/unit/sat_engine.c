/* cdim, sdim, sph and sing under the SAT engine. */
#include "measures/analysis.h"
#include "tests/support/brute.h"
#include "tests/support/harness.h"
#include <stdlib.h>

static const Measure *const BY_SAT[] = {&CDIM, &SPH, &SDIM, &SING};

/* First settles "is it at least `bound`?", and then goes on from there to the value. */
static void expect_answers(Arena *arena, const Class *cls, const Measure *measure, int64_t bound,
                           int64_t value) {
  arena->run->settings.engine = DIMSAT_ENGINE_SAT;
  Analysis analysis = analysis_open(arena->run, cls);
  const Result *result = analysis_result(&analysis, measure);
  assert_ok(analysis_narrow(&analysis, measure, (Goal){bound - 1, bound}));
  assert_in_range(value, result->lower.numerator, result->upper.numerator);
  assert_true(result->lower.numerator >= bound || result->upper.numerator < bound);
  assert_ok(analysis_narrow(&analysis, measure, GOAL_EXACT));
  assert_true(result_exact(result));
  assert_int_equal(result->lower.numerator, value);
  assert_int_equal(!result->witness.sample.support, !value || class_h_is_everything(cls));
  analysis_close(&analysis);
}

static void expect_row(Arena *arena, const Class *cls, const char *name, const char *expected) {
  const Measure *measure;
  assert_ok(measure_find(arena->run, name, &measure));
  expect_answers(arena, cls, measure, 0, strtol(expected, NULL, 10));
}

static void matches_the_small_cases(void **state) {
  for (size_t i = 0; i < LENGTH(BY_SAT); i++)
    for_each_small_case(*state, BY_SAT[i]->name, expect_row);
}

/* Enough rows that their symmetry is looked for. */
static const Class *some_pair(Arena *arena, Random *random, size_t points) {
  size_t targets = 1 + random_below(random, 24), others = random_below(random, 2) * targets / 2;
  return (random_below(random, 3) ? class_random_symmetric : class_random)(
      arena, random, points, targets, others, 0.15 + 0.35 * random_unit(random));
}

static void matches_brute_force(void **state) {
  Random random = {1};
  for (size_t round = 0; round < 160; round++) {
    const Class *cls = some_pair(*state, &random, 1 + round % 8);
    for (size_t i = 0; i < LENGTH(BY_SAT); i++)
      expect_answers(*state, class_disguised(*state, &random, cls), BY_SAT[i],
                     (int64_t)random_below(&random, 7), brute_measure(cls, BY_SAT[i]->name));
  }
}

/* With H = C, a copy of a point that is not constant adds only a certificate of breadth 2. */
static void copies_of_a_point_pass_a_word(void **state) {
  Random random = {2};
  for (size_t points = 63; points < 140; points += 11) {
    const Class *small = class_random(*state, &random, 5, 12, 0, 0.5);
    Rows rows;
    size_t ones = 0;
    assert_ok(rows_new(*state, points, small->targets.count, &rows));
    for (size_t r = 0; r < rows.count; r++) {
      ones += bit_get(rows_at(&small->targets, r), 0);
      for (size_t x = 0; x < points; x++)
        bit_put(rows_at(&rows, r), x,
                bit_get(rows_at(&small->targets, r), x % 13 ? 0 : x / 13 % 5));
    }
    assert_in_range(ones, 1, rows.count - 1);
    Class wide = class_view(&rows, rows.count, false);
    expect_answers(*state, &wide, &SPH, 0, MAX(2, brute_measure(small, "sph")));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(matches_the_small_cases), TEST(matches_brute_force),
                                     TEST(copies_of_a_point_pass_a_word)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
