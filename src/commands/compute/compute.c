/* dimsat_compute checks all that it is asked before it starts on any work. */
#include "commands/compute/computation.h"

#include "commands/report/layout.h"
#include "measures/statement.h"

static bool is_shardable(const Measure *measure) { return measure->shardable; }

static Status require_shardable(Computation *computation, const Measure *measure) {
  if (is_shardable(measure)) return DIMSAT_OK;
  MeasureList shardable = measures_where(is_shardable);
  const char *names = measure_list_text(report_arena(computation->report), &shardable);
  if (!names) return DIMSAT_NO_MEMORY;
  return run_fail(computation->run, DIMSAT_INVALID, "%s cannot be split into shards; %s can",
                  measure->name, names);
}

static Status read_request(Computation *computation) {
  Run *run = computation->run;
  const DimsatComputation *asked = computation->asked;
  TRY(measure_list_parse(run, asked->measures, &computation->measures));
  bool is_shard = asked->shard.count > 0;
  bool has_proof = asked->proof != NULL;
  if (computes_table(computation) + is_shard + has_proof > 1)
    return run_fail(run, DIMSAT_INVALID, "a table, a shard and a proof exclude each other");
  if (is_shard && asked->shard.index >= asked->shard.count)
    return run_fail(run, DIMSAT_INVALID, "the shard's index is past the count of shards");
  for (size_t i = 0; i < computation->measures.count; i++) {
    if (has_proof) TRY(proof_require(run, computation->measures.at[i]));
    if (is_shard) TRY(require_shardable(computation, computation->measures.at[i]));
  }
  return DIMSAT_OK;
}

/* `description` may be NULL. */
static Status compute_one(Computation *computation, const Description *description) {
  const char *proof_path = computation->asked->proof;
  json_t *data = report_data(computation->report);
  Status status = DIMSAT_OK;
  if (proof_path && description)
    status = dimsat_output_open(computation->run, proof_path, &computation->proof);
  if (description && !status)
    status = compute_class(computation, description, data);
  else
    put_unknown_class(computation, data);
  layout_table(computation->report, data);
  assert(status || !computation->proof);
  dimsat_output_close(computation->proof, status);
  return proof_path ? proof_missed(computation->run, status) : status;
}

static Status discard(Report *report, Status status) {
  dimsat_report_free(report);
  return status;
}

Status dimsat_compute_all(Run *run, Description *const *descriptions, size_t count,
                          const DimsatComputation *asked, Report **out) {
  CLEAR_OUTPUT(out);
  REQUIRE(run, asked && out);
  REQUIRE(run, asked->shard.count <= INT32_MAX);
  for (size_t i = 0; i < count; i++) REQUIRE(run, descriptions && descriptions[i]);
  Computation computation = {.run = run,
                             .asked = asked,
                             .classes = descriptions,
                             .class_count = count,
                             .ranges = {.n = asked->n, .m = asked->m, .M = asked->M}};
  TRY(report_new(run, &computation.report));
  Report *report = computation.report;
  Status status = read_request(&computation);
  if (status) return discard(report, status);

  if (computes_table(&computation) && count) {
    bool is_whole = false;
    status = compute_table(&computation, &is_whole);
    if (status && !json_array_size(report_data(report))) return discard(report, status);
    if (status != DIMSAT_TOO_LARGE || !is_whole) return report_hand_over(report, status, out);
    /* A cell that is too large fails alone. */
    TRY(report_hand_over(report, DIMSAT_OK, out));
    return status;
  }

  status = compute_one(&computation, count ? descriptions[0] : NULL);
  /* Without its class, a shard could not say what it is a share of. */
  bool lacks_stamp = asked->shard.count && !json_object_get(report_data(report), "shard");
  if (lacks_stamp && !report_failed(report)) return discard(report, status);
  return report_hand_over(report, status, out);
}

Status dimsat_compute(Run *run, Description *description, const DimsatComputation *asked,
                      Report **out) {
  return dimsat_compute_all(run, &description, description ? 1 : 0, asked, out);
}
