#include "commands/report/class_file.h"

static json_t *rows_data(Report *report, const Class *cls, size_t from, size_t to) {
  json_t *rows = json_array();
  for (size_t i = from; i < to; i++)
    report_append(report, rows, json_string(class_concept_name(report_arena(report), cls, i)));
  return rows;
}

json_t *class_file_data(Report *report, ClassFile file) {
  size_t targets = file.cls->targets.count, hypotheses = file.cls->hypotheses.count;
  json_t *data = json_object();
  report_put(report, data, "concepts", rows_data(report, file.cls, 0, targets));
  if (hypotheses > targets)
    report_put(report, data, "hypotheses", rows_data(report, file.cls, targets, hypotheses));
  report_put(report, data, "refutes", json_pack("[s]", file.refutes));
  return data;
}
