/* What each row of the table of measures promises, on the tables of small cases. A new measure is
 * tested here with no change to this file. */
#include "measures/cnf.h"
#include "measures/inequalities.h"
#include "measures/schedule.h"
#include "sat/solver.h"
#include "tests/support/brute.h"
#include "tests/support/harness.h"

static const Measure *measure_named(Arena *arena, const char *name) {
  const Measure *measure;
  assert_ok(measure_find(arena->run, name, &measure));
  return measure;
}

static Value computed(Arena *arena, const Class *cls, const Measure *measure) {
  Analysis analysis = analysis_open(arena->run, cls);
  if (analysis_narrow(&analysis, measure, GOAL_EXACT))
    fail_msg("%s: %s", measure->name, dimsat_message(arena->run));
  Result result = *analysis_result(&analysis, measure);
  analysis_close(&analysis);
  assert_true(result_exact(&result));
  return result.lower;
}

static void for_each_measure_and_case(Arena *arena, CaseVisitor *visit) {
  for (size_t i = 0; i < MEASURE_COUNT; i++) for_each_small_case(arena, MEASURES[i]->name, visit);
}

static void compare_value(Arena *arena, const Class *cls, const char *name, const char *expected) {
  const Measure *measure = measure_named(arena, name);
  Value value = computed(arena, cls, measure);
  const char *text = value_as_text(arena, value);
  if (strcmp(text, expected) != 0) fail_msg("%s is %s, not %s", name, text, expected);
  assert_true(value.denominator <= 1 || measure->may_be_fraction);
  assert_true(!value_is_infinite(value) || measure->may_be_infinite);
}

static void values_are_those_of_the_tables(void **state) {
  for_each_measure_and_case(*state, compare_value);
}

static void the_sat_engine_agrees(void **state) {
  ((Arena *)*state)->run->settings.engine = DIMSAT_ENGINE_SAT;
  for (size_t i = 0; i < MEASURE_COUNT; i++)
    if (MEASURES[i]->cnf) for_each_small_case(*state, MEASURES[i]->name, compare_value);
}

/* The tables' classes are too small for an analysis to look for their symmetries. */
static void eluder_is_right_on_symmetric_classes(void **state) {
  Random random = {1};
  for (size_t round = 0; round < 150; round++) {
    Class *cls = class_random_symmetric(*state, &random, 9, 3 + round % 6, 0,
                                        0.15 + 0.1 * (double)(round % 4));
    compare_value(*state, cls, "eluder", value_as_text(*state, brute_value(cls, "eluder")));
  }
}

static Class with_constant_point(Arena *arena, const Class *cls) {
  Rows rows;
  assert_ok(rows_new(arena, cls->points + 1, cls->hypotheses.count, &rows));
  for (size_t h = 0; h < rows.count; h++) *rows_at(&rows, h) = *rows_at(&cls->hypotheses, h);
  return class_view(&rows, cls->targets.count, cls->all_hypotheses);
}

static void expect_invariance(Arena *arena, const Class *cls, const char *name,
                              const char *expected) {
  const Measure *measure = measure_named(arena, name);
  Random random = {class_hash(cls)};
  Class targets_alone = class_view(&cls->targets, cls->targets.count, false);
  Class widened = with_constant_point(arena, cls);
  if (!measure->depends_on_h) compare_value(arena, &targets_alone, name, expected);
  if (!measure->changed_by_constant_points) compare_value(arena, &widened, name, expected);
  if (!measure->changed_by_flips)
    compare_value(arena, class_disguised(arena, &random, cls), name, expected);
}

static void only_what_is_declared_changes_a_value(void **state) {
  for_each_measure_and_case(*state, expect_invariance);
}

/* The values come from separate analyses, so neither side knows of the other. */
static void expect_inequalities(Arena *arena, const Class *cls, const char *name,
                                const char *expected) {
  (void)expected;
  const Measure *measure = measure_named(arena, name);
  for (const Inequality *next = measure->inequalities; next && next->lesser; next++) {
    assert_true(next->lesser == measure || next->greater == measure);
    if (next->holds_for && !next->holds_for(cls)) continue;
    Value lesser = computed(arena, cls, next->lesser);
    Value greater = computed(arena, cls, next->greater);
    greater.numerator += next->slack * greater.denominator;
    if (value_compare(lesser, greater) > 0)
      fail_msg("%s is above %s", next->lesser->name, next->greater->name);
  }
}

static void inequalities_hold(void **state) {
  for_each_measure_and_case(*state, expect_inequalities);
}

static bool formula_has_witness(Arena *arena, const Class *cls, const Measure *measure,
                                size_t bound) {
  SymmetryGroup symmetry;
  Solver *solver;
  Solved solved;
  assert_ok(measure_symmetry(arena, cls, measure, 0, &symmetry));
  BoundFormula formula = {
      .arena = arena, .measure = measure, .cls = cls, .symmetry = &symmetry.group, .bound = bound};
  assert_ok(solver_new(arena, &solver));
  assert_ok(bound_formula_write(&formula, solver_cnf(solver)));
  assert_ok(solver_solve(solver, &solved));
  if (solved == SOLVED_UNSAT) return false;
  Result result;
  assert_ok(bound_formula_decode(&formula, solver_model(solver), &result));
  assert_true(measure->check(arena, cls, &result));
  if (measure->cnf->at_most) return value_ceiling(result.upper) <= (int64_t)bound;
  return value_floor(result.lower) >= (int64_t)bound;
}

static void expect_threshold(Arena *arena, const Class *cls, const char *name,
                             const char *expected) {
  (void)expected;
  if (class_hash(cls) % 4) return; /* a quarter of the cases, to be quick */
  const Measure *measure = measure_named(arena, name);
  Value value = computed(arena, cls, measure);
  for (size_t bound = 0; bound <= cls->points + 1; bound++) {
    int order = value_compare(value, value_of((int64_t)bound));
    bool holds = measure->cnf->at_most ? order <= 0 : order >= 0;
    assert_int_equal(formula_has_witness(arena, cls, measure, bound), holds);
  }
}

static void a_formula_is_satisfiable_just_if_its_bound_holds(void **state) {
  for (size_t i = 0; i < MEASURE_COUNT; i++)
    if (MEASURES[i]->cnf) for_each_small_case(*state, MEASURES[i]->name, expect_threshold);
}

static void a_result_bounds_its_neighbours(void **state) {
  Arena *arena = *state;
  Analysis analysis =
      analysis_open(arena->run, class_from_text(arena, "1000,0100,0010,0001,1100", "-"));
  assert_ok(analysis_narrow(&analysis, &SPH, GOAL_EXACT));
  Value sph = analysis_result(&analysis, &SPH)->lower;
  ImpliedBounds sdim = analysis_implied(&analysis, &SDIM);
  assert_true(implied_exact(sdim));
  assert_int_equal(value_compare(sdim.lower, sph), 0);
  assert_ptr_equal(sdim.lower_from, &SPH);
  assert_false(result_exact(analysis_result(&analysis, &SDIM)));
  analysis_close(&analysis);
}

static void bound_openly(const Class *cls, Result *result) {
  result->upper = value_of((int64_t)cls->points);
}

static Status search_for_ever(Analysis *analysis, Goal goal, Result *result) {
  (void)goal;
  (void)result;
  for (;;) TRY(run_poll(analysis->run));
}

/* Ends the run, so that the test need not wait for its limit. */
static Status finish_and_interrupt(Analysis *analysis, Goal goal, Result *result) {
  (void)goal;
  result->lower = result->upper;
  Run *root = analysis->run;
  while (root->parent) root = root->parent;
  dimsat_interrupt(root);
  return DIMSAT_OK;
}

static bool accept(Arena *scratch, const Class *cls, const Result *result) {
  (void)scratch;
  (void)cls;
  (void)result;
  return true;
}

static void a_slow_measure_does_not_starve_a_later_one(void **state) {
  Arena *arena = *state;
  Measure slow = {
      .name = "slow", .cost = 1, .bound = bound_openly, .narrow = search_for_ever, .check = accept};
  Measure quick = slow;
  quick.cost = 2;
  quick.narrow = finish_and_interrupt;
  assert_ok(dimsat_run_limit_time(arena->run, 4));
  Analysis analysis = analysis_open(arena->run, class_from_text(arena, "01,10", "-"));
  MeasureList both = {.at = {&quick, &slow}, .count = 2};
  assert_int_equal(analysis_narrow_all(&analysis, &both), DIMSAT_INTERRUPTED);
  assert_true(result_exact(analysis_result(&analysis, &quick)));
  analysis_close(&analysis);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(values_are_those_of_the_tables),
                                     TEST(the_sat_engine_agrees),
                                     TEST(eluder_is_right_on_symmetric_classes),
                                     TEST(only_what_is_declared_changes_a_value),
                                     TEST(inequalities_hold),
                                     TEST(a_formula_is_satisfiable_just_if_its_bound_holds),
                                     TEST(a_result_bounds_its_neighbours),
                                     TEST(a_slow_measure_does_not_starve_a_later_one)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
