/* The evidence for cdim, sdim, sph and sing. */
#include "measures/consistency/proofs.h"

#include "proof/narrow.h"
#include "proof/refuter.h"
#include "proof/spheres.h"

/* How much of a certificate's orbit to block at once, in words of memory. */
enum { ORBIT_WORDS = 1 << 18 };

Status sample_is_centre(Prover *prover, Sample sample, bool *centre) {
  const Class *cls = prover->cls;
  Word *flips = NEW(prover->arena, Word, cls->words);
  if (!flips) return DIMSAT_NO_MEMORY;
  rows_fit_flips(&cls->targets, sample, flips);
  *centre = !class_h_fits(cls, sample) && bits_equal(flips, sample.support, cls->words);
  return DIMSAT_OK;
}

Status prove_sph_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  Sample sample = result->witness.sample;
  bool centre = false;
  if (sample.support && sample_breadth(sample, prover->cls->words) >= bound)
    TRY(sample_is_centre(prover, sample, &centre));
  if (!centre) return prover_disagree(prover, "that the witness is no such centre");
  write_sample(prover, sample, '\n');
  return DIMSAT_OK;
}

Status prove_no_sphere_between(Prover *prover, Analysis *analysis, size_t least, size_t most) {
  if (class_h_is_everything(prover->cls)) return DIMSAT_OK;
  const Group *group;
  TRY(analysis_symmetry(analysis, &SPH, &group));
  return prove_no_sphere(prover, group, least, most);
}

Status prove_sing_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  if (class_h_is_everything(prover->cls)) return DIMSAT_OK;
  const Group *group;
  TRY(analysis_symmetry(analysis, result->measure, &group));
  return prove_samples_have_certificates(prover, group, bound);
}

Status prove_sph_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)result;
  return prove_no_sphere_between(prover, analysis, bound + 1, prover->cls->points);
}

static Status prove_wide_sample(Prover *prover, Sample sample, size_t bound, size_t breadth) {
  const Class *cls = prover->cls;
  if (!sample.support || sample_breadth(sample, cls->words) < breadth || class_h_fits(cls, sample))
    return prover_disagree(prover, "that the witness is not outside the hypotheses");
  write_sample(prover, sample, '\n');
  return prove_subsamples_fit(prover, &cls->targets, sample, bound - 1);
}

Status prove_sing_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  if (class_h_is_everything(prover->cls)) return prover_disagree(prover, "no sample outside H");
  return prove_sdim_lower(prover, analysis, result, bound);
}

Status prove_sdim_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  return bound > 1 ? prove_wide_sample(prover, result->witness.sample, bound, 0) : DIMSAT_OK;
}

Status prove_cdim_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  return bound > 1 ? prove_wide_sample(prover, result->witness.sample, bound, prover->cls->points)
                   : DIMSAT_OK;
}

Status prove_sdim_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  return bound ? prove_sing_upper(prover, analysis, result, bound)
               : prover_disagree(prover, "that it is at least 1");
}

static Status find_certificate(Prover *prover, Narrow *narrow, Sample sample, const Sample **out) {
  TRY(narrow_find(narrow, sample, out));
  return *out ? DIMSAT_OK : prover_disagree(prover, "a sample without so narrow a certificate");
}

Status prove_certificate(Prover *prover, Sample sample, size_t breadth) {
  if (rows_fit(&prover->cls->targets, sample) != NONE)
    return prover_disagree(prover, "a target that fits the sample");
  Narrow *narrow;
  const Sample *certificate;
  TRY(narrow_new(prover, breadth, &narrow));
  TRY(find_certificate(prover, narrow, sample, &certificate));
  write_examples(prover, *certificate);
  return DIMSAT_OK;
}

typedef struct {
  Prover *prover;
  RowSet hypotheses;
  const Group *group;
  Narrow *narrow;
  RowSet blocked; /* certificates: the support, then the labels */
  Word *everywhere, *scratch;
  Example *examples;
} Labellings;

static Sample sample_at(Word *bits, size_t words) { return (Sample){bits, bits + words}; }

static Status block(Labellings *l, Refuter *refuter, Sample sample, bool keep) {
  size_t count = 0;
  FOR_EACH_BIT (x, sample.support, l->prover->cls->words)
    l->examples[count++] = sample_example(sample, x);
  return refuter_add(refuter, l->examples, count, keep);
}

/* Blocks the certificate in `scratch` and its images. The checker tests those that get used against
 * the rows, so it need not know where they came from. */
static Status block_orbit(Labellings *l, Refuter *refuter) {
  const Class *cls = l->prover->cls;
  Rows *orbit = &l->blocked.rows;
  size_t first = orbit->count, limit = first + ORBIT_WORDS / orbit->words;
  TRY(rowset_add(l->prover->arena, &l->blocked, l->scratch, NULL));
  for (size_t i = first; i < orbit->count; i++) {
    TRY(block(l, refuter, sample_at(rows_at(orbit, i), cls->words), true));
    for (size_t g = 0; g < l->group->count && orbit->count < limit; g++) {
      permute_sample(group_at(l->group, g), sample_at(rows_at(orbit, i), cls->words), cls->points,
                     sample_at(l->scratch, cls->words));
      TRY(rowset_add(l->prover->arena, &l->blocked, l->scratch, NULL));
    }
  }
  return DIMSAT_OK;
}

static Status judge_labelling(void *context, Refuter *refuter, const Word *labelling) {
  Labellings *l = context;
  Sample total = {l->everywhere, (Word *)labelling};
  if (rowset_find(&l->hypotheses, labelling) != NONE) return block(l, refuter, total, false);
  const Sample *certificate;
  size_t words = l->prover->cls->words;
  TRY(find_certificate(l->prover, l->narrow, total, &certificate));
  sample_from_row(sample_at(l->scratch, words), labelling, certificate->support, words);
  return block_orbit(l, refuter);
}

Status prove_cdim_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)result;
  const Class *cls = prover->cls;
  if (!bound) return prover_disagree(prover, "that it is at least 1");
  if (class_h_is_everything(cls) || bound >= cls->points) return DIMSAT_OK;
  Labellings l = {.prover = prover,
                  .blocked = rowset_empty(2 * cls->words * WORD_BITS),
                  .everywhere = NEW(prover->arena, Word, cls->words),
                  .scratch = NEW(prover->arena, Word, 2 * cls->words),
                  .examples = NEW(prover->arena, Example, cls->points)};
  if (!l.everywhere || !l.scratch || !l.examples) return DIMSAT_NO_MEMORY;
  bits_fill(l.everywhere, cls->points);
  TRY(rowset_over(prover->arena, &cls->hypotheses, &l.hypotheses));
  TRY(analysis_target_symmetry(analysis, &l.group));
  TRY(narrow_new(prover, bound, &l.narrow));
  const Group *keeps_h;
  TRY(analysis_symmetry(analysis, &CDIM, &keeps_h));
  const Word *accepted; /* stays NULL: the judge blocks a labelling or fails */
  RefuterProblem problem = {.variables = cls->points,
                            .group = keeps_h,
                            .judge = judge_labelling,
                            .context = &l,
                            .write = true};
  return refute(prover, &problem, &accepted);
}
