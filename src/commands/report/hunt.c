#include "commands/report/hunt.h"

#include <stdlib.h>

/* JSON values are YAML too. */
static void print_value(Report *report, const char *before, const json_t *value) {
  char *text = json_dumps(value, JSON_ENCODE_ANY);
  report_print(report, "%s%s\n", before, report_checked(report, text));
  free(text);
}

static void print_class(Report *report, json_t *cls) {
  const char *key;
  json_t *value;
  json_object_foreach(cls, key, value) {
    size_t items = json_array_size(value);
    report_print(report, items ? "%s:\n" : "%s:", key);
    for (size_t i = 0; i < items; i++) print_value(report, "  - ", json_array_get(value, i));
    if (!items) print_value(report, " ", value);
  }
}

static void add_rows_cell(Report *report, const json_t *rows) {
  char *text = rows ? json_dumps(rows, JSON_COMPACT) : NULL;
  report_text_cell(report, "%s", rows ? report_checked(report, text) : "");
  free(text);
}

static void add_table(Report *report, HuntOutcome outcome) {
  static const char *const HEADER[] = {"scope", "classes", "exhaustive", "counterexample",
                                       "further hypotheses"};
  for (size_t i = 0; i < LENGTH(HEADER); i++) report_text_cell(report, "%s", HEADER[i]);
  report_end_row(report);
  report_text_cell(report, "%s", outcome.scope);
  report_number_cell(report, "%zu", outcome.classes);
  report_text_cell(report, outcome.exhaustive ? "yes" : "no");
  add_rows_cell(report, json_object_get(outcome.counterexample, "concepts"));
  add_rows_cell(report, json_object_get(outcome.counterexample, "hypotheses"));
  report_end_row(report);
}

void report_hunt_outcome(Report *report, HuntOutcome outcome) {
  json_t *data = report_data(report);
  const char *verdict = json_is_object(outcome.counterexample) ? "A counterexample"
                        : outcome.exhaustive                   ? "No counterexample"
                                                               : "No counterexample so far";
  report_print(report, "# %s. Classes examined: %zu.\n# Scope: %s.\n", verdict, outcome.classes,
               outcome.scope);
  print_class(report, outcome.counterexample);
  add_table(report, outcome);
  report_put(report, data, "classes", json_integer((json_int_t)outcome.classes));
  report_put(report, data, "scope", json_string(outcome.scope));
  report_put(report, data, "exhaustive", json_boolean(outcome.exhaustive));
  report_put(report, data, "counterexample", outcome.counterexample);
}
