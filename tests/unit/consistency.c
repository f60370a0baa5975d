/* cdim, sdim, sph and sing under the default engine. */
#include "measures/analysis.h"
#include "measures/consistency/sph.h"
#include "tests/support/brute.h"
#include "tests/support/harness.h"
#include <stdlib.h>

static const Measure *const FOUR[] = {&CDIM, &SDIM, &SPH, &SING};

static int64_t value_with(Arena *arena, const Class *cls, const char *measure, unsigned threads) {
  Run run = run_child(arena->run, 0);
  run.settings.threads = threads;
  Analysis analysis = analysis_open(&run, cls);
  DimsatBounds bounds;
  assert_ok(dimsat_measure(&analysis, measure, &bounds));
  assert_true(bounds.exact);
  const Measure *row;
  assert_ok(measure_find(&run, measure, &row));
  bool exists = !class_h_is_everything(cls) && bounds.lower.numerator;
  assert_int_equal(!!analysis_result(&analysis, row)->witness.sample.support, exists);
  analysis_close(&analysis);
  return bounds.lower.numerator;
}

static void compare_with_table(Arena *arena, const Class *cls, const char *measure,
                               const char *expected) {
  assert_int_equal(value_with(arena, cls, measure, 1), strtol(expected, NULL, 10));
}

static void match_the_small_cases(void **state) {
  for (size_t i = 0; i < LENGTH(FOUR); i++)
    for_each_small_case(*state, FOUR[i]->name, compare_with_table);
}

static const Class *some_class(Arena *arena, Random *random, size_t points) {
  bool symmetric = random_below(random, 2);
  size_t most = symmetric ? 2 * points : 2 + points * points;
  size_t targets = 1 + random_below(random, most);
  size_t others = random_below(random, 2) ? 0 : random_below(random, 2 * most);
  double density = 0.1 + 0.4 * random_unit(random);
  return (symmetric ? class_random_symmetric : class_random)(arena, random, points, targets, others,
                                                             density);
}

static void match_brute_force_in_any_disguise(void **state) {
  Random random = {3};
  for (size_t round = 0; round < 300; round++) {
    const Class *cls = some_class(*state, &random, 1 + round % 10);
    const Class *disguised = class_disguised(*state, &random, cls);
    for (size_t i = 0; i < LENGTH(FOUR); i++) {
      int64_t expected = brute_measure(cls, FOUR[i]->name);
      assert_int_equal(value_with(*state, cls, FOUR[i]->name, 1), expected);
      assert_int_equal(value_with(*state, disguised, FOUR[i]->name, 3), expected);
    }
  }
}

static void goals_are_met_in_any_order(void **state) {
  Random random = {4};
  for (size_t round = 0; round < 200; round++) {
    const Class *cls = some_class(*state, &random, 1 + round % 8);
    Analysis analysis = analysis_open(((Arena *)*state)->run, cls);
    for (size_t question = 0; question < 6; question++) {
      const Measure *measure = FOUR[random_below(&random, LENGTH(FOUR))];
      int64_t bound = (int64_t)random_below(&random, cls->points + 2);
      int64_t value = brute_measure(cls, measure->name);
      assert_ok(analysis_narrow(&analysis, measure, (Goal){bound - 1, bound}));
      const Result *result = analysis_result(&analysis, measure);
      assert_in_range(value, result->lower.numerator, result->upper.numerator);
      assert_true(value >= bound ? result->lower.numerator >= bound
                                 : result->upper.numerator < bound);
    }
    analysis_close(&analysis);
  }
}

static bool is_centre(const Class *cls, Sample sample) {
  bool centre = !class_h_fits(cls, sample);
  FOR_EACH_BIT (x, sample.support, cls->words) {
    bit_flip(sample.labels, x);
    centre &= rows_fit(&cls->targets, sample) != NONE;
    bit_flip(sample.labels, x);
  }
  return centre;
}

static void spheres_of_each_size_are_found(void **state) {
  Random random = {5};
  for (size_t round = 0; round < 100; round++) {
    const Class *cls = some_class(*state, &random, 1 + round % 8);
    Word sizes = 0;
    for (Word support = 0; support < word_bit(cls->points); support++)
      for (Word labels = 0; labels <= support; labels++)
        if (!(labels & ~support) && is_centre(cls, (Sample){&support, &labels}))
          sizes |= word_bit(word_count(support));
    Analysis analysis = analysis_open(((Arena *)*state)->run, cls);
    for (size_t size = 0; size <= cls->points + 1; size++) {
      Sample centre;
      bool found;
      assert_ok(sphere_of_size(&analysis, size, &centre, &found));
      assert_int_equal(found, sizes >> size & 1);
      assert_true(!found || (is_centre(cls, centre) && sample_breadth(centre, 1) == size));
    }
    analysis_close(&analysis);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(match_the_small_cases), TEST(match_brute_force_in_any_disguise),
      TEST(goals_are_met_in_any_order), TEST(spheres_of_each_size_are_found)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
