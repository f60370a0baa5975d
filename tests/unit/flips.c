/* The measures that change when a point's labels are flipped may use no symmetry that flips. */
#include "tests/support/brute.h"
#include "tests/support/proofs.h"

enum { ROUNDS = 150 };

static bool is_changed_by_flips(const Measure *measure) { return measure->changed_by_flips; }

/* Both groups are there for the taking, and td has had the orbits of the wrong one worked out. */
static Value computed_with_symmetry(Arena *arena, const Class *cls, const Measure *measure) {
  Analysis analysis = analysis_open(arena->run, cls);
  give_all_symmetries(&analysis);
  assert_ok(analysis_narrow(&analysis, &TD, GOAL_EXACT));
  assert_ok(analysis_narrow(&analysis, measure, GOAL_EXACT));
  Result result = *analysis_result(&analysis, measure);
  analysis_close(&analysis);
  assert_true(result_exact(&result));
  return result.lower;
}

static void values_are_right_on_symmetric_classes(void **state) {
  MeasureList measures = measures_where(is_changed_by_flips);
  for (size_t i = 0; i < measures.count; i++) {
    const Measure *measure = measures.at[i];
    Random random = {i};
    size_t changed = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
      Class *cls = class_random_symmetric(*state, &random, 4 + round % 5, 1 + round % 3, 0, 0.4);
      if (cls->targets.count > 20) continue;
      Value expected = brute_value(cls, measure->name);
      if (value_compare(computed_with_symmetry(*state, cls, measure), expected) != 0)
        fail_msg("%s is wrong in round %zu", measure->name, round);
      Class *flipped = class_disguised(*state, &random, cls);
      changed += value_compare(brute_value(flipped, measure->name), expected) != 0;
    }
    assert_true(changed > 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(values_are_right_on_symmetric_classes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
