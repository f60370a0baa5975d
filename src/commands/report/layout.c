/* Counts are read as JSON numbers, and bounds through report/bounds.h. */
#include "commands/report/layout.h"

#include "commands/report/bounds.h"
#include <math.h>
#include <string.h>

static const char *const PARAMETERS[] = {"n", "m", "M"};
static const char *const COUNTS[] = {"points", "targets", "hypotheses"};

static bool has_number(const json_t *object, const char *key) {
  return json_is_integer(json_object_get(object, key));
}

/* 0 if it is not known. */
static long long count_at(const json_t *result, const char *key) {
  return json_integer_value(json_object_get(result, key));
}

static bool h_is_unlisted(const json_t *result) { return json_object_get(result, "encoding"); }

/* ---- Prose */

static const char *plural(long long count) { return count == 1 ? "" : "s"; }

/* A size bound that is missing or too generous gives the power set, which is seldom meant. */
static const char *remark_on(long long concepts, long long points) {
  return (double)concepts == exp2((double)points) ? " (every labelling)" : "";
}

const char *layout_heading(Report *report, const char *name, const json_t *result) {
  long long points = count_at(result, "points");
  long long targets = count_at(result, "targets");
  long long hypotheses = count_at(result, "hypotheses");
  const char *of_h = "H is everything";
  if (h_is_unlisted(result))
    of_h = "H is not listed";
  else if (hypotheses == targets)
    of_h = "H = C";
  else if (hypotheses)
    of_h = report_text(report, "%lld hypotheses%s", hypotheses, remark_on(hypotheses, points));
  const char *counts =
      report_text(report, "%lld point%s, %lld target%s%s, %s", points, plural(points), targets,
                  plural(targets), remark_on(targets, points), of_h);
  return name ? report_text(report, "%s: %s", name, counts) : counts;
}

void layout_origins(Report *report, const json_t *bounds) {
  const char *lower = report_member_text(report, bounds, "lower_from");
  const char *upper = report_member_text(report, bounds, "upper_from");
  if (!lower && !upper) return;
  if (lower && upper)
    report_print(report, "  lower bound from %s, upper bound from %s", lower, upper);
  else if (lower)
    report_print(report, "  lower bound from %s", lower);
  else
    report_print(report, "  upper bound from %s", upper);
  ShownBounds own = shown_from_data(report, json_object_get(bounds, "own"));
  report_print(report, "; its own search, and any witness, show only %s\n",
               shown_text(report, own));
}

void layout_bounds(Report *report, const char *measure, const json_t *bounds) {
  report_print(report, "%s\n", shown_between(report, measure, shown_from_data(report, bounds)));
  layout_origins(report, bounds);
}

/* ---- The table. A parameter that no class has gets no column. */

/* A column that often says the same as an earlier one. */
static const struct {
  const char *key, *earlier;
} ECHOES[] = {{"M", "m"}, {"points", "n"}, {"hypotheses", "targets"}};

typedef struct {
  bool label;
  bool parameters[LENGTH(PARAMETERS)];
  bool differs[LENGTH(ECHOES)]; /* from the earlier column, in some row */
} OptionalColumns;

static void want_columns(OptionalColumns *columns, const json_t *result) {
  columns->label |= json_is_string(json_object_get(result, "class"));
  for (size_t i = 0; i < LENGTH(PARAMETERS); i++)
    columns->parameters[i] |= has_number(result, PARAMETERS[i]);
  for (size_t i = 0; i < LENGTH(ECHOES); i++) {
    const json_t *value = json_object_get(result, ECHOES[i].key);
    const json_t *earlier = json_object_get(result, ECHOES[i].earlier);
    columns->differs[i] |= !json_is_integer(value) || !json_equal(value, earlier);
  }
}

static void add_column(Report *report, OptionalColumns columns, const char *key) {
  report_text_cell(report, "%s", key);
  for (size_t i = 0; i < LENGTH(ECHOES); i++)
    if (strcmp(key, ECHOES[i].key) == 0 && !columns.differs[i]) report_column_is_redundant(report);
}

static void add_header(Report *report, OptionalColumns columns, const json_t *first) {
  if (columns.label) report_text_cell(report, "class");
  for (size_t i = 0; i < LENGTH(PARAMETERS); i++)
    if (columns.parameters[i]) add_column(report, columns, PARAMETERS[i]);
  for (size_t i = 0; i < LENGTH(COUNTS); i++) add_column(report, columns, COUNTS[i]);
  const char *name;
  json_t *bounds;
  json_t *measures = json_object_get(first, "measures");
  json_object_foreach(measures, name, bounds) report_text_cell(report, "%s", name);
  report_end_row(report);
}

static void add_parameter(Report *report, const json_t *result, const char *key) {
  if (has_number(result, key))
    report_number_cell(report, "%lld", count_at(result, key));
  else
    report_text_cell(report, "%s", "");
}

static void add_count(Report *report, const json_t *result, const char *key) {
  bool is_listed = has_number(result, "targets");
  if (has_number(result, key))
    report_number_cell(report, "%lld", count_at(result, key));
  else if (h_is_unlisted(result))
    report_text_cell(report, "not listed");
  else
    report_text_cell(report, "%s", is_listed ? "all" : "?");
}

static void add_row(Report *report, OptionalColumns columns, const json_t *result) {
  if (columns.label) report_text_cell(report, "%s", report_member_text(report, result, "class"));
  for (size_t i = 0; i < LENGTH(PARAMETERS); i++)
    if (columns.parameters[i]) add_parameter(report, result, PARAMETERS[i]);
  for (size_t i = 0; i < LENGTH(COUNTS); i++) add_count(report, result, COUNTS[i]);
  const char *name;
  json_t *bounds;
  json_t *measures = json_object_get(result, "measures");
  json_object_foreach(measures, name, bounds) shown_cell(report, shown_from_data(report, bounds));
  report_end_row(report);
}

void layout_table(Report *report, json_t *results) {
  const json_t *first = json_is_array(results) ? json_array_get(results, 0) : results;
  OptionalColumns columns = {0};
  want_columns(&columns, first);
  for (size_t i = 1; i < json_array_size(results); i++)
    want_columns(&columns, json_array_get(results, i));
  add_header(report, columns, first);
  add_row(report, columns, first);
  for (size_t i = 1; i < json_array_size(results); i++)
    add_row(report, columns, json_array_get(results, i));
}
