/* The laws for products and sums, and the sweep over a diagram, against brute force. They are
 * called directly, because an analysis leaves classes this small to the searches. */
#include "measures/laws/laws.h"
#include "measures/consistency/outside.h"
#include "measures/consistency/sweep.h"
#include "tests/support/brute.h"
#include "tests/support/structured.h"

typedef Status Decomposer(Arena *arena, const Class *cls, Decomposition *out);

static void assert_holds(Arena *arena, const Class *cls, const Result *result, int64_t value) {
  assert_in_range(value, result->lower.numerator, result->upper.numerator);
  assert_true(result->measure->check(arena, cls, result));
}

/* Returns whether the law alone found the value. */
static bool try_law(Arena *arena, Random *random, const Class *cls, const Measure *measure,
                    Decomposer *decompose, Law *law) {
  bool without_h = !measure->depends_on_h || cls->all_hypotheses;
  Class kept = class_view(&cls->hypotheses, cls->targets.count, without_h);
  Decomposition found;
  assert_ok(decompose(arena, &kept, &found));
  if (!found.count) return true;
  Analysis analysis = analysis_open(arena->run, cls);
  AnalysedParts *parts;
  assert_ok(parts_analyse(&analysis, found, &parts));
  Result *result = analysis_result(&analysis, measure);
  int64_t value = brute_measure(cls, measure->name);
  for (size_t goals = random_below(random, 3); goals > 0; goals--) {
    int64_t bound = (int64_t)random_below(random, cls->points + 2);
    assert_ok(law(parts, (Goal){bound - 1, bound}, result));
    assert_holds(arena, cls, result, value);
  }
  assert_ok(law(parts, GOAL_EXACT, result));
  assert_holds(arena, cls, result, value);
  bool exact = result_exact(result);
  analysis_close(&analysis);
  return exact;
}

static void products_give_the_value(void **state) {
  Random random = {1};
  for (size_t round = 0; round < 250; round++) {
    Class *cls = class_random_product(*state, &random, 2 + round % 5);
    if (round % 7 == 0) *cls = class_view(&cls->hypotheses, cls->targets.count, true);
    for (const Measure *const *measure = MEASURES; *measure; measure++)
      if ((*measure)->product_law)
        assert_true(
            try_law(*state, &random, cls, *measure, decompose_product, (*measure)->product_law));
  }
}

static void sums_give_the_value(void **state) {
  Random random = {2};
  size_t only_bounded = 0;
  for (size_t round = 0; round < 1000; round++) {
    const Class *cls = class_random_sum(*state, &random, 2 + round % 7);
    assert_true(try_law(*state, &random, cls, &SPH, decompose_sum, SPH.sum_law));
    if (!class_h_is_c(cls))
      assert_true(try_law(*state, &random, cls, &SDIM, decompose_sum, SDIM.sum_law));
    only_bounded += !try_law(*state, &random, cls, &CDIM, decompose_sum, CDIM.sum_law);
  }
  assert_in_range(only_bounded, 0, 100);
}

static int64_t value_by_shards(Run *run, const Class *cls, const Measure *measure, size_t count) {
  int64_t lower = 0, upper = 0;
  Word split_hash = 0;
  for (size_t index = 0; index < count; index++) {
    Analysis analysis = analysis_open(run, cls);
    analysis.shard = (DimsatShard){.index = index, .count = count};
    assert_ok(analysis_narrow(&analysis, measure, GOAL_EXACT));
    const Result *result = analysis_result(&analysis, measure);
    lower = MAX(lower, result->lower.numerator);
    upper = MAX(upper, result->upper.numerator);
    assert_true(!split_hash || !result->split_hash || split_hash == result->split_hash);
    split_hash |= result->split_hash;
    analysis_close(&analysis);
  }
  assert_int_equal(lower, upper);
  return lower;
}

static void analyses_and_shards_use_them(void **state) {
  static const Measure *const SHARDED[] = {&CDIM, &SDIM, &SPH};
  Random random = {3};
  Run *run = ((Arena *)*state)->run;
  for (size_t round = 0; round < 30; round++) {
    const Class *cls = (round % 2 ? class_random_sum : class_random_product)(*state, &random, 10);
    Analysis analysis = analysis_open(run, cls);
    for (size_t i = 0; i < LENGTH(SHARDED); i++) {
      int64_t value = brute_measure(cls, SHARDED[i]->name);
      assert_int_equal(value_by_shards(run, cls, SHARDED[i], 3), value);
      assert_ok(analysis_narrow(&analysis, SHARDED[i], GOAL_EXACT));
      assert_true(result_exact(analysis_result(&analysis, SHARDED[i])));
      assert_holds(*state, cls, analysis_result(&analysis, SHARDED[i]), value);
    }
    analysis_close(&analysis);
  }
}

/* Returns whether the sweep got through. */
static bool sweep_gives(Arena *arena, const Class *cls, const Measure *measure, SweepKind kind,
                        int64_t value) {
  Analysis analysis = analysis_open(arena->run, cls);
  Result *result = analysis_result(&analysis, measure);
  Incumbent incumbent;
  incumbent_open_for_witness(&incumbent, &analysis, GOAL_EXACT, result);
  ConsistencyTask task = {.cls = cls, .incumbent = &incumbent};
  bool finished;
  assert_ok(sweep_diagram(arena->run, &task, kind, &finished));
  if (finished) assert_int_equal(result->lower.numerator, value);
  assert_holds(arena, cls, result, value);
  analysis_close(&analysis);
  return finished;
}

static void sweeps_give_the_value(void **state) {
  Random random = {4};
  size_t finished = 0;
  for (size_t round = 0; round < 400; round++) {
    size_t points = 1 + round % 8;
    size_t others = random_below(&random, 2) * random_below(&random, 16);
    const Class *cls =
        class_random(*state, &random, points, 1 + random_below(&random, 16), others, 0.3);
    if (round % 5 == 0) cls = class_few_changes(*state, &random, points, round % 3, round % 4);
    if (class_h_is_everything(cls)) continue;
    finished += sweep_gives(*state, cls, &SPH, SWEEP_CENTRES, brute_measure(cls, "sph"));
    finished += sweep_gives(*state, cls, &SDIM, SWEEP_SAMPLES, brute_measure(cls, "sdim"));
    finished += sweep_gives(*state, cls, &CDIM, SWEEP_LABELLINGS, brute_measure(cls, "cdim"));
  }
  assert_in_range(finished, 800, 1200);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(products_give_the_value), TEST(sums_give_the_value),
                                     TEST(analyses_and_shards_use_them),
                                     TEST(sweeps_give_the_value)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
