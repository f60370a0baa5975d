#include "measures/statement.h"

#include "measures/consistency/proofs.h"
#include "proof/spheres.h"

enum { FORMAT_VERSION = 1 };
/* Far above any value, and the most that the format takes. */
#define LARGEST_BOUND ((size_t)INT32_MAX - 1)

bool proof_covers(const Measure *measure) { return measure->prove_lower; }

Status proof_require(Run *run, const Measure *measure) {
  if (proof_covers(measure)) return DIMSAT_OK;
  Arena arena = arena_open(run);
  MeasureList covered = measures_where(proof_covers);
  const char *names = measure_list_text(&arena, &covered);
  Status status = DIMSAT_NO_MEMORY;
  if (names)
    status = run_fail(run, DIMSAT_INVALID, "there are no proofs for %s; --proof covers %s",
                      measure->name, names);
  arena_close(&arena);
  return status;
}

/* `text` is NULL when out of memory. */
static Status start_claim(Prover *prover, const char *text) {
  if (!(prover->claim = text)) return DIMSAT_NO_MEMORY;
  fprintf(prover->out, "claim %s\n", text);
  run_state(prover->arena->run, "proving %s", text);
  return run_poll(prover->arena->run);
}

static Status prove_side(Prover *prover, Analysis *analysis, const Statement *statement, bool lower,
                         size_t bound) {
  if (lower && !bound) return DIMSAT_OK;
  if (statement->kind == STATEMENT_MEASURE) {
    const Measure *measure = statement->measure;
    BoundProof *prove = lower ? measure->prove_lower : measure->prove_upper;
    return prove(prover, analysis, analysis_result(analysis, measure), bound);
  }
  return lower ? prove_subsamples_fit(prover, &prover->cls->targets, statement->sample, bound - 1)
               : prove_certificate(prover, statement->sample, bound);
}

static Status prove_bounds(Prover *prover, Analysis *analysis, const Statement *statement,
                           const char *subject) {
  if (!subject) return DIMSAT_NO_MEMORY;
  size_t lower = MIN(statement->lower, LARGEST_BOUND), upper = MIN(statement->upper, LARGEST_BOUND);
  bool has_upper = statement->upper != NONE, exact = has_upper && lower == upper;
  if (exact || lower || !has_upper) {
    TRY(start_claim(prover,
                    arena_print(prover->arena, "%s %s %zu", subject, exact ? "=" : ">=", lower)));
    TRY(prove_side(prover, analysis, statement, true, lower));
  }
  if (!has_upper) return DIMSAT_OK;
  if (!exact) TRY(start_claim(prover, arena_print(prover->arena, "%s <= %zu", subject, upper)));
  return prove_side(prover, analysis, statement, false, upper);
}

/* The checker needs no evidence for these. */
static Status prove_property(Prover *prover, const Statement *statement, const char *sample) {
  bool fits = statement->kind == STATEMENT_FITS, holds;
  TRY(start_claim(prover, arena_print(prover->arena, "%s%s %s", statement->negated ? "not-" : "",
                                      fits ? "fits" : "centre", sample)));
  if (fits)
    holds = rows_fit(&prover->cls->targets, statement->sample) != NONE;
  else
    TRY(sample_is_centre(prover, statement->sample, &holds));
  return holds == statement->negated ? prover_disagree(prover, "the opposite") : DIMSAT_OK;
}

static Status prove_statement(Prover *prover, Analysis *analysis, const Statement *statement) {
  if (statement->kind == STATEMENT_MEASURE) {
    TRY(proof_require(prover->arena->run, statement->measure));
    return prove_bounds(prover, analysis, statement, statement->measure->name);
  }
  if (statement->kind == STATEMENT_NO_SPHERE) {
    size_t size = MIN(statement->lower, LARGEST_BOUND);
    TRY(start_claim(prover, arena_print(prover->arena, "no-sphere %zu", size)));
    return prove_no_sphere_between(prover, analysis, size, size);
  }
  const char *sample = sample_text(prover->arena, statement->sample, prover->cls->points);
  if (!sample) return DIMSAT_NO_MEMORY;
  if (statement->kind != STATEMENT_CERTIFICATE) return prove_property(prover, statement, sample);
  if (statement->lower == NONE)
    return prove_property(prover, &(Statement){.kind = STATEMENT_FITS, .sample = statement->sample},
                          sample);
  return prove_bounds(prover, analysis, statement,
                      arena_print(prover->arena, "certificate %s", sample));
}

static Status write_rows(Prover *prover, const char *title, size_t first, size_t end) {
  fprintf(prover->out, "%s %zu\n", title, end - first);
  for (size_t r = first; r < end; r++) {
    write_sample(prover, (Sample){.labels = rows_at(&prover->cls->hypotheses, r)}, '\n');
    TRY(prover_spend(prover, prover->cls->points));
  }
  return DIMSAT_OK;
}

static Status write_proof(Prover *prover, Analysis *analysis, const Statement *statements,
                          size_t count) {
  const Class *cls = prover->cls;
  fprintf(prover->out, "dimsat-proof %d\npoints %zu\n", FORMAT_VERSION, cls->points);
  TRY(write_rows(prover, "targets", 0, cls->targets.count));
  if (cls->all_hypotheses)
    fputs("others all\n", prover->out);
  else
    TRY(write_rows(prover, "others", cls->targets.count, cls->hypotheses.count));
  for (size_t i = 0; i < count; i++) {
    TRY(prove_statement(prover, analysis, statements + i));
    arena_close(prover->arena);
  }
  fputs("end\n", prover->out);
  return DIMSAT_OK;
}

Status proof_print(Analysis *analysis, const Statement *statements, size_t count, FILE *stream) {
  if (!count) return run_fail(analysis->run, DIMSAT_INVALID, "there is nothing to prove");
  Arena arena = arena_open(analysis->run);
  Prover prover = {.cls = analysis->cls, .arena = &arena, .out = stream};
  Status status = write_proof(&prover, analysis, statements, count);
  arena_close(&arena);
  return status;
}

Status proof_write(Analysis *analysis, const Statement *statements, size_t count,
                   const char *path) {
  DimsatOutput *output;
  TRY(dimsat_output_open(analysis->run, path, &output));
  Status status = proof_print(analysis, statements, count, dimsat_output_stream(output));
  return dimsat_output_close(output, status);
}

Status proof_missed(Run *run, Status status) {
  return stopped_early(status)
             ? run_fail(run, status, "%s, so no proof was written", dimsat_message(run))
             : status;
}
