/* Writes the frame of a proof file: the class, and for each statement a claim and its evidence. A
 * measure's evidence comes from the measure. */
#include "measures/statement.h"

#include "class/centre.h"
#include "measures/consistency/proofs.h"
#include "proof/spheres.h"

enum { FORMAT_VERSION = 1 };
/* Far above any value, and the most that the format takes. */
#define LARGEST_BOUND ((size_t)INT32_MAX - 1)

typedef struct {
  Analysis *analysis;
  Prover prover;
} ProofFile;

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
  if (!text) return DIMSAT_NO_MEMORY;
  prover->claim = text;
  fprintf(prover->out, "claim %s\n", text);
  run_state(prover->arena->run, "proving %s", text);
  return run_poll(prover->arena->run);
}

/* ---- Bounds on a measure, or on the breadth of a narrowest certificate */

static Status start_bound(Prover *prover, const char *subject, const char *relation, size_t bound) {
  return start_claim(prover, arena_print(prover->arena, "%s %s %zu", subject, relation, bound));
}

static Status prove_lower(ProofFile *file, const Statement *statement, size_t bound) {
  Prover *prover = &file->prover;
  if (bound == 0) return DIMSAT_OK;
  if (statement->kind == STATEMENT_CERTIFICATE)
    return prove_subsamples_fit(prover, &prover->cls->targets, statement->sample, bound - 1);
  const Result *result = analysis_result(file->analysis, statement->measure);
  return statement->measure->prove_lower(prover, file->analysis, result, bound);
}

static Status prove_upper(ProofFile *file, const Statement *statement, size_t bound) {
  Prover *prover = &file->prover;
  if (statement->kind == STATEMENT_CERTIFICATE)
    return prove_certificate(prover, statement->sample, bound);
  const Result *result = analysis_result(file->analysis, statement->measure);
  return statement->measure->prove_upper(prover, file->analysis, result, bound);
}

/* One claim for an exact value, and otherwise one for each side that is stated. */
static Status prove_bounds(ProofFile *file, const Statement *statement, const char *subject) {
  Prover *prover = &file->prover;
  size_t lower = MIN(statement->lower, LARGEST_BOUND);
  size_t upper = MIN(statement->upper, LARGEST_BOUND);
  bool has_upper = statement->upper != NONE;
  if (statement->lower == NONE) {
    TRY(start_claim(prover, arena_print(prover->arena, "%s = infinite", subject)));
    return prove_lower(file, statement, lower);
  }
  if (has_upper && lower == upper) {
    TRY(start_bound(prover, subject, "=", lower));
    TRY(prove_lower(file, statement, lower));
    return prove_upper(file, statement, upper);
  }
  /* ">= 0" is claimed only where there would be no claim at all. */
  if (lower > 0 || !has_upper) {
    TRY(start_bound(prover, subject, ">=", lower));
    TRY(prove_lower(file, statement, lower));
  }
  if (!has_upper) return DIMSAT_OK;
  TRY(start_bound(prover, subject, "<=", upper));
  return prove_upper(file, statement, upper);
}

/* ---- Claims about a sample, and about a size */

/* The word and the sample. NULL when out of memory. */
static const char *about_sample(Prover *prover, const char *word, Sample sample) {
  const char *text = sample_text(prover->arena, sample, prover->cls->points);
  return text ? arena_print(prover->arena, "%s %s", word, text) : NULL;
}

/* The checker tests these for itself, and needs no evidence. */
static Status claim_property(Prover *prover, const char *word, Sample sample, bool is_true) {
  TRY(start_claim(prover, about_sample(prover, word, sample)));
  return is_true ? DIMSAT_OK : prover_disagree(prover, "the opposite");
}

static Status claim_fits(Prover *prover, Sample sample, bool negated) {
  bool fits = rows_fit(&prover->cls->targets, sample) != NONE;
  return claim_property(prover, negated ? "not-fits" : "fits", sample, fits != negated);
}

static Status claim_centre(Prover *prover, Sample sample, bool negated) {
  bool is_centre = class_is_centre(prover->cls, sample);
  return claim_property(prover, negated ? "not-centre" : "centre", sample, is_centre != negated);
}

static Status prove_certificate_bounds(ProofFile *file, const Statement *statement) {
  bool has_none = statement->lower == NONE;
  if (has_none) return claim_fits(&file->prover, statement->sample, false);
  const char *subject = about_sample(&file->prover, "certificate", statement->sample);
  return subject ? prove_bounds(file, statement, subject) : DIMSAT_NO_MEMORY;
}

static Status prove_no_sphere_of_size(ProofFile *file, size_t size) {
  Prover *prover = &file->prover;
  TRY(start_claim(prover, arena_print(prover->arena, "no-sphere %zu", size)));
  return prove_no_sphere_between(prover, file->analysis, size, size);
}

static Status prove_statement(ProofFile *file, const Statement *statement) {
  Prover *prover = &file->prover;
  switch (statement->kind) {
  case STATEMENT_CERTIFICATE: return prove_certificate_bounds(file, statement);
  case STATEMENT_FITS: return claim_fits(prover, statement->sample, statement->negated);
  case STATEMENT_CENTRE: return claim_centre(prover, statement->sample, statement->negated);
  case STATEMENT_NO_SPHERE:
    return prove_no_sphere_of_size(file, MIN(statement->lower, LARGEST_BOUND));
  case STATEMENT_MEASURE: break;
  }
  TRY(proof_require(prover->arena->run, statement->measure));
  return prove_bounds(file, statement, statement->measure->name);
}

/* ---- The file */

static Status write_rows(Prover *prover, const char *title, size_t first, size_t end) {
  fprintf(prover->out, "%s %zu\n", title, end - first);
  for (size_t r = first; r < end; r++) {
    write_sample(prover, (Sample){.labels = rows_at(&prover->cls->hypotheses, r)}, '\n');
    TRY(prover_spend(prover, prover->cls->points));
  }
  return DIMSAT_OK;
}

static Status write_class(Prover *prover) {
  const Class *cls = prover->cls;
  fprintf(prover->out, "points %zu\n", cls->points);
  TRY(write_rows(prover, "targets", 0, cls->targets.count));
  if (!cls->all_hypotheses)
    return write_rows(prover, "others", cls->targets.count, cls->hypotheses.count);
  fputs("others all\n", prover->out);
  return DIMSAT_OK;
}

static Status write_claims(ProofFile *file, const Statement *statements, size_t count) {
  Prover *prover = &file->prover;
  TRY(write_class(prover));
  for (size_t i = 0; i < count; i++) {
    TRY(prove_statement(file, &statements[i]));
    arena_close(prover->arena);
  }
  return DIMSAT_OK;
}

void proof_print_head(FILE *stream) { fprintf(stream, "dimsat-proof %d\n", FORMAT_VERSION); }

void proof_print_end(FILE *stream) { fputs("end\n", stream); }

Status proof_print_claims(Analysis *analysis, const Statement *statements, size_t count,
                          FILE *stream) {
  Arena arena = arena_open(analysis->run);
  ProofFile file = {.analysis = analysis,
                    .prover = {.cls = analysis->cls, .arena = &arena, .out = stream}};
  Status status = write_claims(&file, statements, count);
  arena_close(&arena);
  return status;
}

Status proof_print(Analysis *analysis, const Statement *statements, size_t count, FILE *stream) {
  if (!count) return run_fail(analysis->run, DIMSAT_INVALID, "there is nothing to prove");
  if (analysis->cls->oracle)
    return run_fail(analysis->run, DIMSAT_INVALID,
                    "a proof needs a list of the hypotheses, and so the encoding \"listed\"");
  proof_print_head(stream);
  TRY(proof_print_claims(analysis, statements, count, stream));
  proof_print_end(stream);
  return DIMSAT_OK;
}

Status proof_missed(Run *run, Status status) {
  if (!stopped_early(status)) return status;
  return run_fail(run, status, "%s, so no proof was written", dimsat_message(run));
}
