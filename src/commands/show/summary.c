/* What show says about a class. */
#include "class/boolean.h"
#include "commands/report/layout.h"
#include "commands/report/result.h"
#include <math.h>

enum { MOST_NAMES = 12 };
/* Without a time limit, a summary should still not hang on the symmetries. */
static const double SYMMETRY_SECONDS = 10;
/* The order is a floating-point product, whose rounding stays far below 1 up to here. */
static const double EXACT_ORDER = 1e12;

typedef struct {
  Run *run;
  const Class *cls;
  Report *report;
  Arena *arena;
} Summary;

static void add_fact(Summary *summary, const char *key, json_t *value) {
  report_put(summary->report, report_data(summary->report), key, value);
}

static void add_domain(Summary *summary) {
  const Class *cls = summary->cls;
  json_t *names = report_put(summary->report, report_data(summary->report), "domain", json_array());
  report_print(summary->report, "domain: ");
  for (size_t x = 0; x < cls->points; x++) {
    const char *name = report_checked(summary->report, class_point_name(summary->arena, cls, x));
    report_append(summary->report, names, json_string(name));
    if (x + 1 == cls->points)
      report_print(summary->report, "%s%s\n", cls->points > MOST_NAMES ? "..., " : "", name);
    else if (x + 1 < MOST_NAMES)
      report_print(summary->report, "%s, ", name);
  }
}

static Status add_majority(Summary *summary) {
  const Class *cls = summary->cls;
  Sample majority;
  TRY(sample_new(summary->arena, cls->points, &majority));
  bits_fill(majority.support, cls->points);
  TRY(rows_majority(summary->run, &cls->targets, majority.labels));
  const char *row = row_text(summary->arena, majority.labels, cls->points);
  if (!row) return DIMSAT_NO_MEMORY;
  bool target = rows_fit(&cls->targets, majority) != NONE, hypothesis = class_h_fits(cls, majority);
  add_fact(summary, "majority", json_string(row));
  add_fact(summary, "majority_is_target", json_boolean(target));
  add_fact(summary, "majority_is_hypothesis", json_boolean(hypothesis));
  report_print(summary->report, "majority concept: %s (%s)\n", row,
               target       ? "a target"
               : hypothesis ? "a hypothesis, but not a target"
                            : "outside H");
  return DIMSAT_OK;
}

static Status add_projections(Summary *summary) {
  const Class *cls = summary->cls;
  if (!cls->variables) return DIMSAT_OK;
  Projection escape;
  TRY(class_escaping_projection(summary->run, cls, &escape));
  add_fact(summary, "projection_closed", json_boolean(escape.target == NONE));
  if (escape.target == NONE)
    report_print(summary->report, "projection-closed: yes\n");
  else
    report_print(
        summary->report, "projection-closed: no (%s with x%zu = %d is not a target)\n",
        report_checked(summary->report, class_concept_name(summary->arena, cls, escape.target)),
        escape.variable + 1, escape.value);
  return DIMSAT_OK;
}

static Status add_symmetries(Summary *summary) {
  Symmetry symmetry;
  double seconds = summary->run->settings.seconds > 0 ? 0 : SYMMETRY_SECONDS;
  run_state(summary->run, "counting symmetries");
  TRY(symmetry_find(summary->arena, summary->cls, seconds, &symmetry));
  if (!symmetry.complete) {
    TRY(run_poll(summary->run));
    report_print(summary->report, "symmetries: not counted within %g s; --time can allow more\n",
                 seconds);
    return DIMSAT_OK;
  }
  double order = symmetry.order_mantissa * pow(10, symmetry.order_exponent);
  if (order < EXACT_ORDER) {
    add_fact(summary, "symmetries", json_integer(llround(order)));
    report_print(summary->report, "symmetries: %lld\n", llround(order));
    return DIMSAT_OK;
  }
  double shift = floor(log10(symmetry.order_mantissa));
  char text[48];
  snprintf(text, sizeof text, "about %.4fe+%.0f", symmetry.order_mantissa / pow(10, shift),
           symmetry.order_exponent + shift);
  add_fact(summary, "symmetries", json_string(text));
  report_print(summary->report, "symmetries: %s\n", text);
  return DIMSAT_OK;
}

static void add_table(Report *report) {
  static const char *const KEYS[] = {"name",     "points",     "targets",          "hypotheses",
                                     "majority", "symmetries", "projection_closed"};
  for (size_t i = 0; i < LENGTH(KEYS); i++) report_text_cell(report, "%s", KEYS[i]);
  report_end_row(report);
  for (size_t i = 0; i < LENGTH(KEYS); i++) {
    const json_t *value = json_object_get(report_data(report), KEYS[i]);
    if (json_is_integer(value))
      report_number_cell(report, "%lld", json_integer_value(value));
    else if (json_is_boolean(value))
      report_text_cell(report, json_is_true(value) ? "yes" : "no");
    else
      report_text_cell(report, "%s", json_is_string(value) ? json_string_value(value) : "");
  }
  report_end_row(report);
}

static Status add_facts(Summary *summary) {
  static const char *const LATER[] = {"majority", "majority_is_target", "majority_is_hypothesis",
                                      "projection_closed", "symmetries"};
  const Class *cls = summary->cls;
  add_fact(summary, "name", cls->name ? json_string(cls->name) : json_null());
  report_class_counts(summary->report, report_data(summary->report), cls);
  layout_heading(summary->report, cls->name, report_data(summary->report));
  add_domain(summary);
  for (size_t i = 0; i < LENGTH(LATER); i++) add_fact(summary, LATER[i], json_null());
  TRY(add_majority(summary));
  TRY(add_projections(summary));
  return add_symmetries(summary);
}

Status dimsat_summary(Run *run, const Class *cls, Report **out) {
  Report *report;
  *out = NULL;
  TRY(report_new(run, &report));
  Status status = add_facts(&(Summary){run, cls, report, report_arena(report)});
  add_table(report);
  return report_hand_over(report, status, out);
}
