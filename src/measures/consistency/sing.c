/* The singular number. Shrinking a sample outside H only removes certificates, so the widest case
 * of sdim is reached on a minimal sample (Balcázar, Castro, Guijarro and Simon, Theorem 15). */
#include "measures/analysis.h"
#include "measures/consistency/outside.h"
#include "measures/consistency/proofs.h"
#include "search/hitting.h"

static void bound(const Class *cls, Result *result) {
  outside_bound(cls, !class_h_is_everything(cls), result);
}

/* Drops the first example that no hypothesis needs, until there is none. */
static Status make_minimal(Run *run, const Class *cls, Sample sample, Word *needed) {
  for (;;) {
    rows_fit_flips(&cls->hypotheses, sample, needed);
    for (size_t w = 0; w < cls->words; w++) needed[w] = sample.support[w] & ~needed[w];
    size_t spare = bits_next(needed, cls->words, 0);
    if (spare == NONE) return DIMSAT_OK;
    TRY(run_poll(run));
    sample_remove(sample, spare);
  }
}

static Status shrink_witness(Arena *scratch, Analysis *analysis, const Result *strong,
                             Result *result) {
  const Class *cls = analysis->cls;
  Sample sample, certificate;
  HittingSolver *hitting;
  TRY(sample_new(scratch, cls->points, &sample));
  TRY(sample_new(scratch, cls->points, &certificate));
  TRY(hitting_new(scratch, cls->points, &hitting));
  sample_copy(sample, strong->witness.sample, cls->words);
  TRY(make_minimal(scratch->run, cls, sample, certificate.support));
  if (sample_within(strong->witness.certificate, sample, cls->words)) {
    sample_copy(certificate, strong->witness.certificate, cls->words);
  } else {
    size_t breadth;
    TRY(hitting_add_disagreements(hitting, &cls->targets, sample, NONE));
    TRY(hitting_smallest(hitting, (size_t)strong->lower.numerator, certificate.support, &breadth));
    sample_from_row(certificate, sample.labels, certificate.support, cls->words);
  }
  Value breadth = value_of((int64_t)sample_breadth(certificate, cls->words));
  return outside_inherit(
      analysis,
      &(Result){.lower = breadth, .witness = {.sample = sample, .certificate = certificate}},
      result);
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  if (outside_settled(analysis, goal, result)) return DIMSAT_OK;
  Status status = analysis_narrow(analysis, &SDIM, goal);
  if (status && !stopped_early(status)) return status;
  const Result *strong = analysis_result(analysis, &SDIM);
  result_cap(analysis, result, strong->upper);
  if (!strong->witness.sample.support) return status;
  Arena scratch = arena_open(analysis->run);
  Status shrunk = shrink_witness(&scratch, analysis, strong, result);
  arena_close(&scratch);
  return shrunk ? shrunk : status;
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  Sample sample = result->witness.sample;
  Word *needed = NEW(scratch, Word, cls->words);
  if (!needed || !outside_check(scratch, cls, result)) return false;
  if (!sample.support) return true;
  rows_fit_flips(&cls->hypotheses, sample, needed);
  return bits_equal(needed, sample.support, cls->words);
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
    .legend = {.sample = "sample that no hypothesis fits",
               .certificate = "narrowest part that no target fits"},
    .check = check,
    .prove_lower = prove_sing_lower,
    .prove_upper = prove_sing_upper,
};
