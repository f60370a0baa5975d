#include "commands/report/result.h"

#include "commands/report/witness.h"
#include <inttypes.h>

const char *bounds_text(Report *report, const Result *result) {
  return shown_text(report, shown_bounds(report, result->lower, result->upper));
}

const char *points_text(Report *report, const Class *cls, const Word *points, const Word *labels,
                        size_t limit) {
  Arena *arena = report_arena(report);
  VECTOR(char) text = {0};
  size_t shown = 0;
  FOR_EACH_BIT (x, points, cls->words) {
    bool cut = shown == limit;
    const char *name = cut ? "..." : report_checked(report, class_point_name(arena, cls, x));
    const char *label = cut || !labels ? "" : bit_get(labels, x) ? "=1" : "=0";
    if (RESERVE(arena, text, text.count + strlen(name) + sizeof ", =0"))
      return report_checked(report, NULL);
    text.count += (size_t)sprintf(text.at + text.count, "%s%s%s", shown++ ? ", " : "", name, label);
    if (cut) break;
  }
  return shown ? text.at : labels ? "no examples" : "no points";
}

void report_class_counts(Report *report, json_t *object, const Class *cls) {
  report_put(report, object, "points", json_integer((json_int_t)cls->points));
  report_put(report, object, "targets", json_integer((json_int_t)cls->targets.count));
  report_put(report, object, "hypotheses",
             cls->all_hypotheses ? json_null() : json_integer((json_int_t)cls->hypotheses.count));
}

json_t *result_data(Report *report, const Class *cls, const Result *result) {
  json_t *data = json_object();
  shown_put(report, data, shown_bounds(report, result->lower, result->upper));
  report_put(report, data, "witness", witness_data(report, cls, result));
  return data;
}
