#include "commands/learn/report.h"

#include <math.h>

/* Longer tables and lists of weights are left to the other formats. */
enum { MOST_ROWS = 24, MOST_WEIGHTS = 12 };

static const char *text_of(Report *report, mpq_srcptr value) {
  return report_checked(report, fraction_text(report_arena(report), value));
}

Status tell_scenario(Report *report, json_t *object, const char *label, const Class *cls,
                     const Scenario *scenario) {
  Arena *arena = report_arena(report);
  const Weights *weights = scenario->weights;
  Fractions *scratch = fractions_new(arena, 2);
  const char *name = class_concept_name(arena, cls, scenario->target);
  if (!scratch || !name) return DIMSAT_NO_MEMORY;
  report_put(report, object, "target", json_string(name));
  json_t *list = report_put(report, object, "weights", json_array());
  size_t breadth = bits_count(weights->support, cls->words), shown = 0;
  bool uniform = !weights->shares && breadth == cls->points;
  report_print(report, "%s: target %s, %s", label, name, uniform ? "uniform weights" : "weights");
  weights_total(weights, weights->support, mpq_numref(scratch->at[0]));
  for (size_t x = 0; x < cls->points; x++) {
    weights_chance(weights, x, mpq_numref(scratch->at[0]), scratch->at[1]);
    const char *weight = text_of(report, scratch->at[1]);
    report_append(report, list, json_string(weight));
    if (!uniform && bit_get(weights->support, x) && shown++ < MOST_WEIGHTS)
      report_print(report, "%s %s=%s", shown > 1 ? "," : "",
                   report_checked(report, class_point_name(arena, cls, x)), weight);
  }
  report_print(report, "%s\n", shown > MOST_WEIGHTS ? ", ... (all are in the JSON)" : "");
  return DIMSAT_OK;
}

static void tell_table(Report *report, const Chances *chances) {
  report_text_cell(report, "queries");
  report_text_cell(report, "%s", chances->runs ? "estimate" : "success");
  report_end_row(report);
  for (size_t q = 1; q < chances->success->count; q++) {
    report_number_cell(report, "%zu", q);
    if (chances->runs)
      report_number_cell(report, "%.4f", mpq_get_d(chances->success->at[q]));
    else
      report_number_cell(report, "%s", text_of(report, chances->success->at[q]));
    report_end_row(report);
  }
  if (chances->success->count > 1 && chances->success->count <= MOST_ROWS)
    report_print_table(report);
}

static void tell_estimate(Report *report, json_t *object, const Classroom *room, size_t queries,
                          const Chances *chances) {
  mpq_srcptr last = chances->success->at[chances->success->count - 1];
  double success = mpz_get_d(mpq_numref(last)) / mpz_get_d(mpq_denref(last));
  double low = fmax(floor((success - chances->margin) * 1e4) / 1e4, 0);
  double high = fmin(ceil((success + chances->margin) * 1e4) / 1e4, 1);
  report_put(report, object, "estimate",
             json_pack("{sI sf sf sf sf sI sI}", "queries", (json_int_t)queries, "success", success,
                       "low", low, "high", high, "confidence", CONFIDENCE, "runs",
                       (json_int_t)chances->runs, "seed", (json_int_t)room->seed));
  report_print(report,
               "success: an estimate of %.4f, in [%.4f, %.4f] with %.0f%% confidence (%zu runs a "
               "scenario, seed %llu)\n",
               success, low, high, 100 * CONFIDENCE, chances->runs, (unsigned long long)room->seed);
}

static void tell_exact(Report *report, json_t *object, bool complete, const Chances *chances) {
  const Fractions *success = chances->success;
  json_t *list = report_put(report, object, "by_queries", json_array());
  for (size_t q = 0; q < success->count; q++)
    report_append(report, list, json_string(text_of(report, success->at[q])));
  mpq_srcptr last = success->count ? success->at[success->count - 1] : NULL;
  const char *text = chances->certain ? "1" : last ? text_of(report, last) : "0";
  if (complete) report_put(report, object, "success", json_string(text));
  report_print(report, "success: %s%s", complete ? "" : "at least ", text);
  if (strchr(text, '/')) report_print(report, " (about %.4g)", mpq_get_d(last));
  report_print(report, "\n");
}

Status tell_chances(Report *report, json_t *object, const Classroom *room, Horizon horizon,
                    const Chances *chances) {
  bool complete = chances->certain || chances_complete(chances, horizon);
  size_t queries = horizon.goal ? chances->success->count - complete : horizon.queries;
  const char *doubt = "";
  if (horizon.goal && !complete) doubt = "at least ";
  if (horizon.goal && chances->runs) doubt = "an estimate of ";
  report_put(report, object, "queries", *doubt ? json_null() : json_integer((json_int_t)queries));
  if (horizon.goal && !complete)
    report_put(report, object, "lower", json_integer((json_int_t)queries));
  report_put(report, object, "success", json_null());
  if (object == report_data(report)) tell_table(report, chances);
  report_print(report, "queries: %s%zu\n", doubt, queries);
  if (chances->runs)
    tell_estimate(report, object, room, queries, chances);
  else
    tell_exact(report, object, complete, chances);
  if (chances->hardest == NONE || room->scenarios.count == 1) return DIMSAT_OK;
  return tell_scenario(report, report_put(report, object, "hardest", json_object()), "hardest",
                       room->cls, &room->scenarios.at[chances->hardest]);
}
