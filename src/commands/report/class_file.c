/* Every member is a list of strings. A JSON string is a YAML string too, so Jansson does the
 * quoting. */
#include "commands/report/class_file.h"

#include <stdlib.h>

static json_t *rows_data(Report *report, const Class *cls, size_t first, size_t end) {
  json_t *rows = json_array();
  for (size_t i = first; i < end; i++) {
    const char *row = row_text(report_arena(report), rows_at(&cls->hypotheses, i), cls->points);
    report_append(report, rows, json_string(report_checked(report, row)));
  }
  return rows;
}

json_t *class_file_data(Report *report, const Class *cls, const char *refuted_claim) {
  size_t targets = cls->targets.count;
  size_t hypotheses = cls->hypotheses.count;
  json_t *data = json_object();
  report_put(report, data, "concepts", rows_data(report, cls, 0, targets));
  if (hypotheses > targets)
    report_put(report, data, "hypotheses", rows_data(report, cls, targets, hypotheses));
  report_put(report, data, "refutes", json_pack("[s]", refuted_claim));
  return data;
}

const char *class_file_value_text(Report *report, const json_t *value) {
  char *dumped = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
  const char *text = report_text(report, "%s", report_checked(report, dumped));
  free(dumped);
  return text;
}

void class_file_print(Report *report, json_t *data) {
  const char *key;
  json_t *list;
  json_object_foreach(data, key, list) {
    report_print(report, "%s:\n", key);
    for (size_t i = 0; i < json_array_size(list); i++)
      report_print(report, "  - %s\n", class_file_value_text(report, json_array_get(list, i)));
  }
}
