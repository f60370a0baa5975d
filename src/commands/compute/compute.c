/* The measures of one class. */
#include "commands/compute/job.h"
#include "commands/report/layout.h"
#include "measures/statement.h"
#include <unistd.h>

/* These go first, in this order, so that a run that is cut short has what is usually cheap. */
static const char *const CHEAPEST[] = {"vc",   "td_min", "td",   "rtd",  "star", "sph",
                                       "sdim", "sing",   "cdim", "ldim", "nctd", "xtd"};

static bool has_measure(const Job *job, const Measure *measure) {
  for (size_t i = 0; i < job->count; i++)
    if (job->measures[i] == measure) return true;
  return false;
}

static void add_measure(Job *job, const Measure *measure) {
  if (!has_measure(job, measure)) job->measures[job->count++] = measure;
}

static Status choose_measures(Job *job, const char *list) {
  char *names = arena_print(report_arena(job->report), "%s", list), *rest;
  if (!names) return DIMSAT_NO_MEMORY;
  for (char *name = strtok_r(names, ", ", &rest); name; name = strtok_r(NULL, ", ", &rest)) {
    const Measure *measure;
    if (!strcmp(name, "all")) {
      for (size_t i = 0; MEASURES[i]; i++) add_measure(job, MEASURES[i]);
    } else {
      TRY(measure_find(job->run, name, &measure));
      add_measure(job, measure);
    }
  }
  return job->count ? DIMSAT_OK : run_fail(job->run, DIMSAT_INVALID, "no measure is named");
}

static bool is_table(const DimsatComputation *asked) {
  return asked->n.varies || asked->m.varies || asked->M.varies;
}

/* Tries the path now, so that a mistyped one costs no computation. */
static Status try_new_file(Run *run, const char *path) {
  DimsatOutput *output;
  if (!access(path, F_OK)) return DIMSAT_OK;
  TRY(dimsat_output_open(run, path, &output));
  dimsat_output_close(output, DIMSAT_INTERRUPTED);
  return DIMSAT_OK;
}

static Status check_job(const Job *job) {
  const DimsatComputation *asked = job->asked;
  if (is_table(asked) + !!asked->shard.count + !!asked->proof > 1)
    return run_fail(job->run, DIMSAT_INVALID, "a range, a shard and a proof exclude each other");
  if (asked->shard.count && asked->shard.index >= asked->shard.count)
    return run_fail(job->run, DIMSAT_INVALID, "the shard's index is past the count of shards");
  for (size_t i = 0; i < job->count; i++) {
    if (asked->proof) TRY(proof_require(job->run, job->measures[i]));
    if (asked->shard.count && !job->measures[i]->shardable)
      return run_fail(job->run, DIMSAT_INVALID,
                      "%s cannot be split into shards; cdim, sdim and sph can",
                      job->measures[i]->name);
  }
  return asked->proof ? try_new_file(job->run, asked->proof) : DIMSAT_OK;
}

static size_t turn_of(const Measure *measure) {
  size_t turn = 0;
  while (turn < LENGTH(CHEAPEST) && strcmp(CHEAPEST[turn], measure->name) != 0) turn++;
  return turn;
}

static Status narrow_all(const Job *job, Analysis *analysis) {
  Status outcome = DIMSAT_OK;
  for (size_t turn = 0; turn <= LENGTH(CHEAPEST); turn++)
    for (size_t i = 0; i < job->count; i++) {
      if (turn_of(job->measures[i]) != turn) continue;
      Status status = analysis_narrow(analysis, job->measures[i], GOAL_EXACT);
      /* A measure that needs too much memory leaves the others their chance. */
      if (status && (status != DIMSAT_NO_MEMORY || run_poll(job->run))) return status;
      if (status) outcome = status;
    }
  return outcome;
}

static Status write_proof(const Job *job, Analysis *analysis) {
  Statement statements[MEASURE_COUNT];
  for (size_t i = 0; i < job->count; i++)
    statements[i] = statement_of(analysis_result(analysis, job->measures[i]), true, true);
  return proof_write(analysis, statements, job->count, job->asked->proof);
}

static void add_results(Job *job, Analysis *analysis, bool explain, json_t *data) {
  Report *report = job->report;
  const Class *cls = analysis->cls;
  report_class_counts(report, data, cls);
  if (explain) layout_heading(report, cls->name, data);
  json_t *measures = report_put(report, data, "measures", json_object());
  for (size_t i = 0; i < job->count; i++) {
    const char *name = job->measures[i]->name;
    const Result *result = analysis_result(analysis, job->measures[i]);
    json_t *bounds = report_put(report, measures, name, result_data(report, cls, result));
    if (!explain) continue;
    layout_bounds(report, name, bounds);
    report_witness(report, cls, result);
  }
}

static Status analyse(Job *job, const Class *cls, bool explain, json_t *data) {
  Analysis analysis = analysis_open(job->run, cls);
  analysis.shard = job->asked->shard;
  Status status = narrow_all(job, &analysis);
  if (!status && job->asked->proof) status = write_proof(job, &analysis);
  if (job->asked->proof) proof_missed(job->run, status);
  if (!status || stopped_early(status)) {
    if (analysis.shard.count)
      add_shard_results(job, &analysis, !status);
    else
      add_results(job, &analysis, explain, data);
  }
  analysis_close(&analysis);
  return status;
}

/* Puts into `data` that nothing is known. */
static void compute_nothing(Job *job, bool explain, json_t *data) {
  Report *report = job->report;
  report_put(report, data, "points", json_null());
  report_put(report, data, "targets", json_null());
  report_put(report, data, "hypotheses", json_null());
  json_t *measures = report_put(report, data, "measures", json_object());
  for (size_t i = 0; i < job->count; i++) {
    const char *name = job->measures[i]->name;
    json_t *bounds = json_pack("{sn si sn sn}", "value", "lower", 0, "upper", "witness");
    bounds = report_put(report, measures, name, bounds);
    if (explain) layout_bounds(report, name, bounds);
  }
}

Status compute_class(Job *job, const Description *description, long m, long M, bool explain,
                     json_t *data) {
  Class *cls = NULL;
  Status status = description_list(job->run, description, m, M, &cls);
  if (status)
    compute_nothing(job, explain, data);
  else
    status = analyse(job, cls, explain, data);
  dimsat_class_free(cls);
  return status;
}

static Status run_job(Job *job, Description *description) {
  TRY(choose_measures(job, job->asked->measures ? job->asked->measures : "cdim,sdim,sph"));
  TRY(check_job(job));
  if (is_table(job->asked) && description) return compute_table(job, description);
  json_t *data = report_data(job->report);
  Status status = DIMSAT_OK;
  if (description)
    status = compute_class(job, description, description->m, description->M, true, data);
  else
    compute_nothing(job, true, data);
  layout_table(job->report, data);
  return status;
}

Status dimsat_compute(Run *run, Description *description, const DimsatComputation *computation,
                      Report **out) {
  Job job = {.run = run, .asked = computation};
  *out = NULL;
  TRY(report_new(run, &job.report));
  Status status = run_job(&job, description);
  if (!computation->shard.count || json_object_get(report_data(job.report), "shard"))
    return report_hand_over(job.report, status, out);
  /* Without its class, a shard could not say what it is a share of. */
  dimsat_report_free(job.report);
  return status;
}
