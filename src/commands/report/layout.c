#include "commands/report/layout.h"

#include <string.h>

static const char *const COLUMNS[] = {"n", "m", "M", "points", "targets", "hypotheses"};

/* A whole number or a fraction; NULL if it is not known. */
static const char *number_at(Report *report, const json_t *object, const char *key) {
  const json_t *value = json_object_get(object, key);
  if (!json_is_integer(value)) return json_string_value(value);
  return report_checked(report,
                        arena_print(report_arena(report), "%lld", json_integer_value(value)));
}

static const char *plural(const char *number) { return strcmp(number, "1") ? "s" : ""; }

void layout_heading(Report *report, const char *name, const json_t *result) {
  const char *points = number_at(report, result, "points");
  const char *targets = number_at(report, result, "targets");
  const char *hypotheses = number_at(report, result, "hypotheses");
  if (!points || !targets) return;
  report_print(report, "%s%s%s point%s, %s target%s, ", name ? name : "", name ? ": " : "", points,
               plural(points), targets, plural(targets));
  if (!hypotheses)
    report_print(report, "H is everything\n");
  else if (!strcmp(hypotheses, targets))
    report_print(report, "H = C\n");
  else
    report_print(report, "%s hypotheses\n", hypotheses);
}

void layout_bounds(Report *report, const char *measure, const json_t *bounds) {
  const char *value = number_at(report, bounds, "value");
  const char *lower = number_at(report, bounds, "lower");
  const char *upper = number_at(report, bounds, "upper");
  if (value)
    report_print(report, "%s = %s\n", measure, value);
  else if (lower && upper)
    report_print(report, "%s <= %s <= %s\n", lower, measure, upper);
  else
    report_print(report, "%s is not known\n", measure);
}

static void bounds_cell(Report *report, const json_t *bounds) {
  const char *value = number_at(report, bounds, "value");
  const char *lower = number_at(report, bounds, "lower");
  const char *upper = number_at(report, bounds, "upper");
  if (value)
    report_number_cell(report, "%s", value);
  else if (lower && upper)
    report_number_cell(report, "[%s, %s]", lower, upper);
  else
    report_text_cell(report, "?");
}

/* A parameter that the class does not have gets no column. */
static bool has_column(const json_t *first, size_t column) {
  return column >= 3 || json_is_integer(json_object_get(first, COLUMNS[column]));
}

static void add_row(Report *report, const json_t *first, json_t *result) {
  bool listed = json_is_integer(json_object_get(result, "targets"));
  for (size_t column = 0; column < LENGTH(COLUMNS); column++) {
    if (!has_column(first, column)) continue;
    const char *number = number_at(report, result, COLUMNS[column]);
    if (number)
      report_number_cell(report, "%s", number);
    else
      report_text_cell(report, listed ? "all" : "?");
  }
  const char *name;
  json_t *bounds, *measures = json_object_get(result, "measures");
  json_object_foreach(measures, name, bounds) bounds_cell(report, bounds);
  report_end_row(report);
}

void layout_table(Report *report, json_t *results) {
  json_t *first = json_is_array(results) ? json_array_get(results, 0) : results;
  for (size_t column = 0; column < LENGTH(COLUMNS); column++)
    if (has_column(first, column)) report_text_cell(report, "%s", COLUMNS[column]);
  const char *name;
  json_t *bounds, *measures = json_object_get(first, "measures");
  json_object_foreach(measures, name, bounds) report_text_cell(report, "%s", name);
  report_end_row(report);
  add_row(report, first, first);
  for (size_t i = 1; i < json_array_size(results); i++)
    add_row(report, first, json_array_get(results, i));
}
