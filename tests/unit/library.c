/* The calls of dimsat.h that the command line does not make. */
#include "tests/support/harness.h"

static void a_class_can_be_given_as_labels(void **state) {
  Run *run = ((Arena *)*state)->run;
  static const uint8_t SINGLETONS[] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
  for (size_t hypotheses = 3; hypotheses <= 4; hypotheses++) {
    DimsatClass *cls;
    DimsatAnalysis *analysis;
    DimsatBounds bounds;
    assert_ok(dimsat_class_new(run, 3, 3, hypotheses, SINGLETONS, &cls));
    assert_int_equal(dimsat_points(cls), 3);
    assert_int_equal(dimsat_targets(cls), 3);
    assert_ok(dimsat_analysis_new(run, cls, &analysis));
    assert_ok(dimsat_measure(analysis, "hollow_star", &bounds));
    assert_true(bounds.exact);
    assert_int_equal(bounds.lower.numerator, hypotheses == 3 ? 3 : 2);
    assert_int_equal(dimsat_measure(analysis, "none", &bounds), DIMSAT_INVALID);
    dimsat_analysis_free(analysis);
    dimsat_class_free(cls);
  }
  DimsatClass *cls;
  assert_int_equal(dimsat_class_new(run, 3, 0, 3, SINGLETONS, &cls), DIMSAT_INVALID);
  assert_int_equal(dimsat_class_new(run, 3, 4, 3, SINGLETONS, &cls), DIMSAT_INVALID);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(a_class_can_be_given_as_labels)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
