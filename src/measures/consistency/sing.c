/* The singular number: the greatest breadth of a narrowest certificate in a minimal sample outside
 * H, or 0 if there is no such sample.
 *
 * Shrinking a sample outside H only removes certificates, so the widest case of sdim is reached on
 * a minimal sample (Balcázar, Castro, Guijarro and Simon, Theorem 15). So this takes sdim's bounds,
 * and shrinks its witness. */
#include "class/centre.h"
#include "encodings/unknown_class/quantity.h"
#include "measures/consistency/outside.h"
#include "measures/consistency/proofs.h"

static void bound(const Class *cls, Result *result) {
  outside_bound(cls, class_h_is_everything(cls) ? 0 : 1, result);
}

static Status shrink_witness(Arena *scratch, Analysis *analysis, const Result *sdim,
                             Result *result) {
  const Class *cls = analysis->cls;
  Sample sample;
  TRY(sample_new(scratch, cls->points, &sample));
  sample_copy(sample, sdim->witness.sample, cls->words);
  TRY(outside_make_minimal(scratch->run, cls, sample));

  /* A narrowest certificate that survives is still one. A new one is at least as wide. */
  Sample certificate = sdim->witness.certificate;
  if (!sample_within(certificate, sample, cls->words)) {
    HittingSolver *hitting;
    TRY(hitting_new(scratch, cls->points, &hitting));
    TRY(sample_new(scratch, cls->points, &certificate));
    size_t at_least = (size_t)value_floor(sdim->lower);
    size_t breadth;
    TRY(find_narrowest_certificate(hitting, cls, sample, at_least, certificate, &breadth));
    assert(breadth >= at_least);
  }
  return outside_offer(analysis, sample, certificate, result);
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  if (outside_settled(analysis, goal, result)) return DIMSAT_OK;
  Status status = analysis_narrow(analysis, &SDIM, goal);
  if (status && !stopped_early(status)) return status;
  const Result *sdim = analysis_result(analysis, &SDIM);
  result_cap(analysis, result, sdim->upper);
  result->engines = sdim->engines;
  if (!sdim->witness.sample.support) return status;
  Arena scratch = arena_open(analysis->run);
  Status shrunk = shrink_witness(&scratch, analysis, sdim, result);
  arena_close(&scratch);
  return shrunk ? shrunk : status;
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  Sample sample = result->witness.sample;
  if (sample.support && rows_unfit_flip(&cls->hypotheses, sample) != NONE) return false;
  return outside_check(scratch, cls, result);
}

static bool h_is_not_everything(const Class *cls) { return !class_h_is_everything(cls); }

static const Inequality SING_INEQUALITIES[] = {
    {.lesser = &SING, .greater = &SDIM},
    {.lesser = &SDIM, .greater = &SING, .holds_for = h_is_not_everything},
    {0}};

const Measure SING = {
    .name = "sing",
    .summary = "singular number",
    .group = MEASURES_OF_CONSISTENCY,
    .cost = 45,
    .depends_on_h = true,
    .changed_by_constant_points = true,
    .inequalities = SING_INEQUALITIES,
    .bound = bound,
    .narrow = narrow,
    .legend = OUTSIDE_LEGEND,
    .check = check,
    .unknown_class = &UNKNOWN_SING,
    .prove_lower = prove_sing_lower,
    .prove_upper = prove_sing_upper,
};
