/* What the commands give a C caller: statuses, refusals, and witnesses made from their parts. */
#include "commands/report/result.h"
#include "commands/show/marks.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct {
  Run *run;
  Class *cls;
  DimsatDescription *description;
} ReportFixture;

static int set_up(void **state) {
  static const uint8_t THRESHOLDS[] = {0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1};
  ReportFixture *fixture = calloc(1, sizeof *fixture);
  *state = fixture;
  if (!fixture) return -1;
  fixture->run = dimsat_run_new(NULL);
  if (dimsat_class_new(fixture->run, 3, 4, 4, THRESHOLDS, &fixture->cls)) return -1;
  if (dimsat_family(fixture->run, "subsets", &fixture->description)) return -1;
  return dimsat_set(fixture->description, "m", "0") ? -1 : 0;
}

static int tear_down(void **state) {
  ReportFixture *fixture = *state;
  dimsat_description_free(fixture->description);
  dimsat_class_free(fixture->cls);
  dimsat_run_free(fixture->run);
  free(fixture);
  return 0;
}

static void assert_json(json_t *data, const char *expected) {
  char *text = json_dumps(data, JSON_COMPACT);
  assert_string_equal(text, expected);
  free(text);
  json_decref(data);
}

static void bounds_may_be_fractions_infinite_or_unknown(void **state) {
  ReportFixture *fixture = *state;
  Report *report;
  assert_int_equal(report_new(fixture->run, &report), DIMSAT_OK);
  ShownBounds open = shown_bounds(report, value_of_fraction(5, 2), VALUE_INFINITE);
  assert_string_equal(shown_between(report, "x", open), "5/2 <= x <= infinite");
  assert_json(shown_put(report, json_object(), open),
              "{\"value\":null,\"lower\":\"5/2\",\"upper\":\"infinite\"}");
  ShownBounds infinite = shown_bounds(report, VALUE_INFINITE, VALUE_INFINITE);
  assert_string_equal(shown_within(report, "x", infinite), "x = infinite");
  ShownBounds unknown = {.lower = "0", .upper = NULL};
  assert_string_equal(shown_between(report, "x", unknown), "x is not known");
  dimsat_report_free(report);
}

static void a_measure_needs_only_its_legend(void **state) {
  ReportFixture *fixture = *state;
  const Class *cls = fixture->cls;
  Measure measure = {.name = "new", .legend = {.sequence = "steps"}};
  Example examples[] = {example_of(2, true), example_of(0, false), example_of(1, false)};
  Result result = {.measure = &measure, .witness.sequence = {.at = examples, .count = 3}};
  Report *report;
  assert_int_equal(report_new(fixture->run, &report), DIMSAT_OK);
  report_witness(report, cls, &result);
  assert_string_equal(witness_line(report, cls, &result.witness), "2=1, 0=0, 1=0");
  assert_string_equal(report_prose(report), "  steps:\n"
                                            "    2=1: 3 targets left\n"
                                            "    0=0: 2 targets left\n"
                                            "    1=0: 1 target left\n");
  assert_json(witness_data(report, cls, &result),
              "{\"sequence\":[{\"point\":\"2\",\"label\":1},{\"point\":\"0\",\"label\":0},"
              "{\"point\":\"1\",\"label\":0}]}");
  Marks marks;
  assert_int_equal(marks_of(report, cls, &result, &marks), DIMSAT_OK);
  static const size_t FITTED[] = {0, 3, 2, 1};
  for (size_t target = 0; target < LENGTH(FITTED); target++)
    assert_int_equal(bits_count(rows_at(&marks.cells, target), cls->words), FITTED[target]);
  dimsat_report_free(report);
}

static void statuses_name_causes(void **state) {
  ReportFixture *fixture = *state;
  Report *report;
  DimsatComputation table = {.measures = "vc",
                             .n = {.varies = true, .first = MAX_POINTS, .last = MAX_POINTS + 1}};
  assert_int_equal(dimsat_compute(fixture->run, fixture->description, &table, &report),
                   DIMSAT_TOO_LARGE);
  assert_int_equal(json_array_size(report_data(report)), 2);
  dimsat_report_free(report);

  const char *one_of_two[] = {"tests/data/stored/compute-1-1.json"};
  bool refuted;
  assert_int_equal(dimsat_merge(fixture->run, one_of_two, 1, &refuted, &report), DIMSAT_INCOMPLETE);
  assert_non_null(report);
  dimsat_report_free(report);
}

static void bad_arguments_are_refused(void **state) {
  ReportFixture *fixture = *state;
  Run *run = fixture->run;
  DimsatDescription *description = fixture->description;
  Report *report, *summary;
  assert_int_equal(dimsat_summary(run, fixture->cls, &summary), DIMSAT_OK);
  bool flag;
  const char *no_path[] = {NULL};
  DimsatCnfOptions options = {0};
  DimsatQuestion good = {.name = "vc", .bound_kind = DIMSAT_AT_LEAST};
  DimsatQuestion nameless = {0};
  DimsatQuestion bad_kind = {.name = "sphere", .bound_kind = DIMSAT_AT_MOST + 1};
  DimsatQuestion bad_encoding = {.name = "fits", .sample = "0", .encoding = DIMSAT_SYMBOLIC + 1};
  DimsatComputation bad_shard = {.shard = {.index = 2, .count = 2}};
  Status statuses[] = {
      dimsat_compute(NULL, description, &bad_shard, &report),
      dimsat_compute(run, description, NULL, &report),
      dimsat_compute(run, description, &bad_shard, &report),
      dimsat_merge(run, NULL, 1, &flag, &report),
      dimsat_merge(run, no_path, 1, &flag, &report),
      dimsat_summary(run, NULL, &report),
      dimsat_class_write(run, fixture->cls, DIMSAT_YAML + 1, stdout),
      dimsat_class_write(run, fixture->cls, DIMSAT_ROWS, NULL),
      dimsat_draw(run, NULL, NULL, stdout, &flag),
      dimsat_draw(run, fixture->cls, NULL, stdout, NULL),
      dimsat_ask(NULL, &good, NULL, &report),
      dimsat_ask(description, NULL, NULL, &report),
      dimsat_ask(description, &good, NULL, NULL),
      dimsat_ask(description, &nameless, NULL, &report),
      dimsat_ask(description, &bad_kind, NULL, &report),
      dimsat_ask(description, &bad_encoding, NULL, &report),
      dimsat_cnf_write(description, &good, NULL, stdout),
      dimsat_cnf_write(description, &good, &options, NULL),
      dimsat_cnf_decode(description, &good, &options, NULL, &report),
      dimsat_report_write(NULL, DIMSAT_TEXT, stdout),
      dimsat_report_write(summary, DIMSAT_LATEX + 1, stdout),
      dimsat_report_write(summary, DIMSAT_TEXT, NULL),
  };
  for (size_t i = 0; i < LENGTH(statuses); i++) assert_int_equal(statuses[i], DIMSAT_INVALID);
  assert_null(report);
  dimsat_report_free(summary);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bounds_may_be_fractions_infinite_or_unknown),
      cmocka_unit_test(a_measure_needs_only_its_legend),
      cmocka_unit_test(statuses_name_causes),
      cmocka_unit_test(bad_arguments_are_refused),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
