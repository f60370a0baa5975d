/* The best class is printed with the claim that it meets the condition and has the value. */
#include "commands/report/bounds.h"
#include "commands/report/class_file.h"
#include "commands/report/hunt.h"

static json_t *best_class_data(Report *report, const HuntObjective *objective,
                               const HuntOutcome *outcome) {
  const char *claim = report_text(report, "%s = %s", objective->expression, outcome->best_value);
  if (objective->condition) claim = report_text(report, "%s and %s", objective->condition, claim);
  Class cls = candidate_class(&outcome->best);
  json_t *data = class_file_data(report, &cls, claim);
  report_put(report, data, "claims", json_incref(json_object_get(data, "refutes")));
  json_object_del(data, "refutes");
  return data;
}

static const char *outcome_text(Report *report, const HuntObjective *objective,
                                const HuntOutcome *outcome) {
  if (!outcome->best.targets)
    return outcome->exhaustive ? "No class meets the condition" : "No class so far";
  const char *extreme = objective->minimise ? "minimum" : "maximum";
  const char *bound = objective->minimise ? "at most " : "at least ";
  return report_text(report, "The %s of %s is %s%s", extreme, objective->expression,
                     outcome->exhaustive ? "" : bound, outcome->best_value);
}

static void add_table(Report *report, const HuntOutcome *outcome, const char *searched,
                      const json_t *cls) {
  static const char *const HEADER[] = {"scope", "classes",  "optimal",
                                       "value", "concepts", "further hypotheses"};
  for (size_t i = 0; i < LENGTH(HEADER); i++) report_text_cell(report, "%s", HEADER[i]);
  report_end_row(report);
  report_text_cell(report, "%s", searched);
  report_number_cell(report, "%zu", outcome->tally.classes);
  report_text_cell(report, "%s", outcome->exhaustive ? "yes" : "no");
  report_text_cell(report, "%s", cls ? outcome->best_value : "");
  hunt_rows_cell(report, cls, "concepts");
  hunt_rows_cell(report, cls, "hypotheses");
  report_end_row(report);
}

void report_optimum(Report *report, HuntSummary summary, const HuntObjective *objective,
                    const HuntOutcome *outcome) {
  const char *searched = hunt_searched_text(report, &summary);
  json_t *data = report_data(report);
  hunt_put_search(report, &summary, searched);
  report_put(report, data, "optimal", json_boolean(outcome->exhaustive));
  json_t *best =
      report_put(report, data, "best", outcome->best.targets ? json_object() : json_null());
  json_t *cls = NULL;
  if (outcome->best.targets) {
    report_put(report, best, "value", number_data(outcome->best_value));
    cls = report_put(report, best, "class", best_class_data(report, objective, outcome));
  }
  hunt_print_search(report, &summary, outcome_text(report, objective, outcome), searched);
  if (cls) class_file_print(report, cls);
  add_table(report, outcome, searched, cls);
}
