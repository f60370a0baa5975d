/* The shards of a hunt examine disjoint classes, so their counts add up, and the counterexample
 * that a single run finds is the one of least rank. */
#include "merge/merge.h"

#include <stdlib.h>

/* JSON values are YAML too. */
static void print_class(Report *report, json_t *cls) {
  const char *key;
  json_t *value;
  json_object_foreach(cls, key, value) {
    char *text = json_dumps(value, JSON_ENCODE_ANY);
    report_print(report, "%s: %s\n", key, report_checked(report, text));
    free(text);
  }
}

static void add_table(const Merge *merge, const char *scope, json_int_t classes, bool found) {
  static const char *const HEADER[] = {"scope", "classes", "exhaustive", "counterexample"};
  Report *report = merge->report;
  for (size_t i = 0; i < LENGTH(HEADER); i++) report_text_cell(report, "%s", HEADER[i]);
  report_end_row(report);
  report_text_cell(report, "%s", scope);
  report_number_cell(report, "%lld", classes);
  report_text_cell(report, merge->all_finished ? "yes" : "no");
  report_text_cell(report, found ? "yes" : "no");
  report_end_row(report);
}

Status merge_hunt(const Merge *merge, bool *refuted) {
  Report *report = merge->report;
  json_t *found = json_null();
  json_int_t classes = 0, least_rank = -1;
  const char *scope = "";
  for (size_t i = 0; i < merge->count; i++) {
    const ShardFile *file = &merge->files[i];
    json_t *cls;
    json_int_t examined, rank;
    if (json_unpack(file->data, "{sI ss so}", "classes", &examined, "scope", &scope,
                    "counterexample", &cls))
      return refuse_damaged(merge, file);
    classes += examined;
    if (json_is_null(cls)) continue;
    if (json_unpack(file->data, "{sI}", "rank", &rank)) return refuse_damaged(merge, file);
    if (least_rank >= 0 && rank >= least_rank) continue;
    least_rank = rank;
    found = cls;
  }
  *refuted = !json_is_null(found);
  report_replace_data(report,
                      json_pack("{sI ss sb sO}", "classes", classes, "scope", scope, "exhaustive",
                                merge->all_finished, "counterexample", found));
  const char *verdict = *refuted              ? "A counterexample"
                        : merge->all_finished ? "No counterexample"
                                              : "No counterexample so far";
  report_print(report, "# %s, after %lld classes.\n# Scope: %s.\n", verdict, classes, scope);
  print_class(report, found);
  add_table(merge, scope, classes, *refuted);
  return DIMSAT_OK;
}
