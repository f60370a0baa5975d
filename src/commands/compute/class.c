/* The measures of one class. A value is reported with all that the other measures imply for it,
 * and a witness only with the bounds that it shows itself. */
#include "commands/compute/computation.h"

#include "commands/report/layout.h"
#include "commands/report/steps.h"
#include "input/unlisted.h"
#include "measures/schedule.h"
#include "measures/statement.h"

static Status write_proof(Computation *computation, Analysis *analysis) {
  const MeasureList *measures = &computation->measures;
  Statement statements[MEASURE_COUNT];
  for (size_t i = 0; i < measures->count; i++)
    statements[i] = statement_of(analysis_result(analysis, measures->at[i]), true, true);
  DimsatOutput *proof = computation->proof;
  computation->proof = NULL;
  Status status = proof_print(analysis, statements, measures->count, dimsat_output_stream(proof));
  return dimsat_output_close(proof, status);
}

static bool all_values_follow(const MeasureList *measures, Analysis *analysis) {
  for (size_t i = 0; i < measures->count; i++)
    if (!implied_exact(analysis_implied(analysis, measures->at[i]))) return false;
  return true;
}

static Status search(Computation *computation, Analysis *analysis) {
  Status status = analysis_narrow_all(analysis, &computation->measures);
  if (computation->proof) return status ? status : write_proof(computation, analysis);
  /* The searches that the clock or their reach cut short may have had nothing left to tell. */
  bool is_cut_short = status == DIMSAT_TIMEOUT || status == DIMSAT_UNDECIDED;
  bool may_be_done = is_cut_short && !analysis->shard.count;
  if (may_be_done && all_values_follow(&computation->measures, analysis)) return DIMSAT_OK;
  return status;
}

static void put_measure(Computation *computation, Analysis *analysis, const Measure *measure,
                        json_t *measures) {
  Report *report = computation->report;
  const DimsatComputation *asked = computation->asked;
  const Class *cls = analysis->cls;
  const Result *result = analysis_result(analysis, measure);
  ImpliedBounds implied = analysis_implied(analysis, measure);
  json_t *data = report_put(report, measures, measure->name, json_object());
  shown_put(report, data, shown_bounds(report, implied.lower, implied.upper));
  report_put_origins(report, data, result, implied);
  report_put(report, data, "witness",
             asked->no_witness_json ? json_null() : witness_data(report, cls, result));
  steps_put(report, data, computation->run, result);
  if (computes_table(computation)) return;
  layout_bounds(report, measure->name, data);
  if (!asked->no_witness_text) report_witness(report, cls, result);
  steps_print(report, computation->run, result);
}

static void put_results(Computation *computation, Analysis *analysis, json_t *data) {
  Report *report = computation->report;
  report_class_counts(report, data, analysis->cls);
  if (!computes_table(computation))
    report_print(report, "%s\n", layout_heading(report, analysis->cls->name, data));
  json_t *measures = report_put(report, data, "measures", json_object());
  for (size_t i = 0; i < computation->measures.count; i++)
    put_measure(computation, analysis, computation->measures.at[i], measures);
}

void put_unknown_class(Computation *computation, json_t *data) {
  Report *report = computation->report;
  report_put(report, data, "points", json_null());
  report_put(report, data, "targets", json_null());
  report_put(report, data, "hypotheses", json_null());
  json_t *measures = report_put(report, data, "measures", json_object());
  for (size_t i = 0; i < computation->measures.count; i++) {
    const char *name = computation->measures.at[i]->name;
    json_t *bounds = report_put(report, measures, name, json_object());
    shown_put(report, bounds, (ShownBounds){.lower = "0", .upper = NULL});
    report_put(report, bounds, "witness", json_null());
    if (!computes_table(computation)) layout_bounds(report, name, bounds);
  }
}

static Status analyse(Computation *computation, const Class *cls, json_t *data) {
  Analysis analysis = analysis_open(computation->run, cls);
  analysis.shard = computation->asked->shard;
  analysis.assumes_inequalities = true;
  Status status = search(computation, &analysis);
  bool has_bounds = !status || stopped_early(status);
  if (has_bounds && analysis.shard.count)
    put_shard(computation, &analysis, !status);
  else if (has_bounds)
    put_results(computation, &analysis, data);
  else
    put_unknown_class(computation, data);
  analysis_close(&analysis);
  return status;
}

static bool sparse_will_do(const Computation *computation) {
  for (size_t i = 0; i < computation->measures.count; i++)
    if (!computation->measures.at[i]->takes_sparse) return false;
  return !computation->proof && !computation->asked->shard.count;
}

static const char *what_needs_listed_h(const Computation *computation) {
  if (computation->asked->proof) return "a proof";
  if (computation->asked->shard.count) return "a shard";
  for (size_t i = 0; i < computation->measures.count; i++)
    if (measure_needs_listed_h(computation->measures.at[i]))
      return computation->measures.at[i]->name;
  return NULL;
}

Status compute_class(Computation *computation, const Description *description, json_t *data) {
  Class *cls = NULL;
  ClassUse use = {.encoding = description->encoding,
                  .needs_list = what_needs_listed_h(computation),
                  .sparse_will_do = sparse_will_do(computation)};
  Status status = description_class_for(computation->run, description, description->m,
                                        description->M, use, &cls);
  if (status)
    put_unknown_class(computation, data);
  else
    status = analyse(computation, cls, data);
  dimsat_class_free(cls);
  return status;
}
