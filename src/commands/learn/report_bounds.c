/* A learner's bounds, each with what is known of the measure in its formula. */
#include "commands/learn/report.h"
#include "commands/report/bounds.h"

static void report_measure(Report *report, json_t *object, const QueryBound *bound) {
  const char *name = bound->known.measure->name;
  ShownBounds shown = shown_bounds(report, bound->known.lower, bound->known.upper);
  json_t *measure = report_put(report, object, "measure", json_object());
  report_put(report, measure, "name", json_string(name));
  report_put(report, measure, "lower", json_string(shown.lower));
  report_put(report, measure, "upper", json_string(shown.upper));
  bool formula_is_name = !strcmp(bound->formula, name);
  if (!shown_exact(shown))
    report_print(report, ", with %s in %s", name, shown_text(report, shown));
  else if (!formula_is_name)
    report_print(report, ", with %s = %s", name, shown_text(report, shown));
}

void report_query_bounds(Report *report, const char *heading, const QueryBounds *bounds) {
  if (!bounds->count) return;
  json_t *list = report_put(report, report_data(report), "bounds", json_array());
  report_print(report, "%s\n", heading);
  for (size_t i = 0; i < bounds->count; i++) {
    const QueryBound *bound = &bounds->at[i];
    json_t *object = report_append(report, list, json_object());
    report_put(report, object, "side", json_string(bound->is_upper ? "upper" : "lower"));
    report_put_count(report, object, "queries", bound->queries);
    report_put(report, object, "formula", json_string(bound->formula));
    report_print(report, "  at %s %zu: %s", bound->is_upper ? "most" : "least", bound->queries,
                 bound->formula);
    if (bound->known.measure) report_measure(report, object, bound);
    report_print(report, "\n");
  }
}
