/* What show says about a class. A fact that the run did not reach is null. */
#include "base/tuning/kinds.h"
#include "base/tuning/questions.h"
#include "class/boolean.h"
#include "class/symmetry.h"
#include "commands/report/layout.h"
#include "commands/report/result.h"
#include <math.h>

enum { MOST_NAMES = 12 }; /* about a line */
/* The order is a floating-point product, whose rounding stays far below 1 up to here. */
static const double EXACT_ORDER = 1e12;

typedef struct {
  Run *run;
  const Class *cls;
  Report *report;
  Arena *arena;
} ClassSummary;

static json_t *add_fact(ClassSummary *summary, const char *key, json_t *value) {
  return report_put(summary->report, report_data(summary->report), key, value);
}

static void add_domain(ClassSummary *summary) {
  Report *report = summary->report;
  size_t points = summary->cls->points;
  json_t *names = add_fact(summary, "domain", json_array());
  report_print(report, "domain: ");
  for (size_t x = 0; x < points; x++) {
    const char *name = point_text(report, summary->cls, x);
    report_append(report, names, json_string(name));
    if (x + 1 == points)
      report_print(report, "%s%s\n", points > MOST_NAMES ? "..., " : "", name);
    else if (x + 1 < MOST_NAMES)
      report_print(report, "%s, ", name);
  }
}

static const char *standing(bool is_target, bool is_hypothesis) {
  if (is_target) return "a target";
  return is_hypothesis ? "a hypothesis, but not a target" : "outside H";
}

static Status add_majority(ClassSummary *summary) {
  const Class *cls = summary->cls;
  Sample majority;
  TRY(sample_new(summary->arena, cls->points, &majority));
  bits_fill(majority.support, cls->points);
  TRY(rows_majority(summary->run, &cls->targets, majority.labels));
  const char *row = row_text(summary->arena, majority.labels, cls->points);
  if (!row) return DIMSAT_NO_MEMORY;
  bool is_target = rows_fit(&cls->targets, majority) != NONE;
  bool is_hypothesis = class_h_fits(cls, majority);
  add_fact(summary, "majority", json_string(row));
  add_fact(summary, "majority_is_target", json_boolean(is_target));
  add_fact(summary, "majority_is_hypothesis", json_boolean(is_hypothesis));
  report_print(summary->report, "majority concept: %s (%s)\n", row,
               standing(is_target, is_hypothesis));
  return DIMSAT_OK;
}

static Status add_projections(ClassSummary *summary) {
  const Class *cls = summary->cls;
  Report *report = summary->report;
  if (!cls->variables) return DIMSAT_OK;
  Projection escape;
  TRY(class_escaping_projection(summary->run, cls, &escape));
  add_fact(summary, "projection_closed", json_boolean(escape.target == NONE));
  if (escape.target == NONE) {
    report_print(report, "projection-closed: yes\n");
    return DIMSAT_OK;
  }
  const char *name = report_checked(report, class_concept_name(summary->arena, cls, escape.target));
  report_print(report, "projection-closed: no (%s with x%zu = %d is not a target)\n", name,
               escape.variable + 1, escape.value);
  return DIMSAT_OK;
}

static bool is_kind(const Measure *measure) { return measure->is_kind; }

static Status add_kind(ClassSummary *summary, const Measure *kind) {
  bool has_time_limit = summary->run->settings.seconds > 0;
  Run run = run_child(summary->run, has_time_limit ? 0 : SUMMARY_KIND_SECONDS);
  Analysis analysis = analysis_open(&run, summary->cls);
  Status status = analysis_narrow(&analysis, kind, GOAL_EXACT);
  bool holds = value_floor(analysis_result(&analysis, kind)->lower) == 1;
  analysis_close(&analysis);
  if (status == DIMSAT_TIMEOUT && !has_time_limit) {
    report_print(summary->report, "%s: not decided within %g s; --time can allow more\n",
                 kind->name, SUMMARY_KIND_SECONDS);
    return run_poll(summary->run);
  }
  TRY(status);
  add_fact(summary, kind->name, json_boolean(holds));
  report_print(summary->report, "%s: %s\n", kind->name, holds ? "yes" : "no");
  return DIMSAT_OK;
}

static void add_order(ClassSummary *summary, const SymmetryGroup *symmetry) {
  Report *report = summary->report;
  double order = symmetry->order_mantissa * pow(10, symmetry->order_exponent);
  if (order < EXACT_ORDER) {
    add_fact(summary, "symmetries", json_integer(llround(order)));
    report_print(report, "symmetries: %lld\n", llround(order));
    return;
  }
  double shift = floor(log10(symmetry->order_mantissa));
  const char *text =
      report_text(report, "about %.4fe+%.0f", symmetry->order_mantissa / pow(10, shift),
                  symmetry->order_exponent + shift);
  add_fact(summary, "symmetries", json_string(text));
  report_print(report, "symmetries: %s\n", text);
}

static Status add_symmetries(ClassSummary *summary) {
  Run *run = summary->run;
  bool has_time_limit = run->settings.seconds > 0;
  double seconds = has_time_limit ? 0 : SUMMARY_SYMMETRY_SECONDS;
  double started = clock_seconds();
  SymmetryGroup symmetry;
  run_state(run, "counting symmetries");
  TRY(symmetry_find(summary->arena, summary->cls, seconds, &symmetry));
  if (symmetry.complete) {
    add_order(summary, &symmetry);
    return DIMSAT_OK;
  }
  TRY(run_poll(run));
  /* The search also gives up on a graph or a list of generators that is too large. */
  if (!has_time_limit && clock_seconds() - started >= seconds)
    report_print(summary->report, "symmetries: not counted within %g s; --time can allow more\n",
                 seconds);
  else
    report_print(summary->report, "symmetries: not counted, as the class is too large for that\n");
  return DIMSAT_OK;
}

static void add_cell(Report *report, const json_t *value) {
  if (json_is_integer(value))
    report_number_cell(report, "%lld", json_integer_value(value));
  else if (json_is_boolean(value))
    report_text_cell(report, "%s", json_is_true(value) ? "yes" : "no");
  else
    report_text_cell(report, "%s", json_is_string(value) ? json_string_value(value) : "");
}

static void add_table(Report *report) {
  static const char *const KEYS[] = {"name",     "points",     "targets",          "hypotheses",
                                     "majority", "symmetries", "projection_closed"};
  for (size_t i = 0; i < LENGTH(KEYS); i++) report_text_cell(report, "%s", KEYS[i]);
  MeasureList kinds = measures_where(is_kind);
  for (size_t i = 0; i < kinds.count; i++) report_text_cell(report, "%s", kinds.at[i]->name);
  report_end_row(report);
  for (size_t i = 0; i < LENGTH(KEYS); i++)
    add_cell(report, json_object_get(report_data(report), KEYS[i]));
  for (size_t i = 0; i < kinds.count; i++)
    add_cell(report, json_object_get(report_data(report), kinds.at[i]->name));
  report_end_row(report);
}

static Status add_facts(ClassSummary *summary) {
  static const char *const LATER[] = {"majority", "majority_is_target", "majority_is_hypothesis",
                                      "projection_closed", "symmetries"};
  const Class *cls = summary->cls;
  Report *report = summary->report;
  add_fact(summary, "name", cls->name ? json_string(cls->name) : json_null());
  report_class_counts(report, report_data(report), cls);
  report_print(report, "%s\n", layout_heading(report, cls->name, report_data(report)));
  add_domain(summary);
  for (size_t i = 0; i < LENGTH(LATER); i++) add_fact(summary, LATER[i], json_null());
  MeasureList kinds = measures_where(is_kind);
  for (size_t i = 0; i < kinds.count; i++) add_fact(summary, kinds.at[i]->name, json_null());
  TRY(add_majority(summary));
  TRY(add_projections(summary));
  TRY(add_symmetries(summary));
  for (size_t i = 0; i < kinds.count; i++) TRY(add_kind(summary, kinds.at[i]));
  return DIMSAT_OK;
}

Status dimsat_summary(Run *run, const Class *cls, Report **out) {
  CLEAR_OUTPUT(out);
  REQUIRE(run, cls && out);
  Report *report;
  TRY(report_new(run, &report));
  ClassSummary summary = {.run = run, .cls = cls, .report = report, .arena = report_arena(report)};
  Status status = add_facts(&summary);
  add_table(report);
  return report_hand_over(report, status, out);
}
