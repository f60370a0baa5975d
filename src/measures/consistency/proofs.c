/* A lower bound k is the witness's sample, with a tree which shows that C fits all its subsamples
 * of breadth k - 1. An upper bound is a sphere tree, or for cdim a refutation (cdim_proof.c). */
#include "measures/consistency/proofs.h"

#include "class/centre.h"
#include "proof/certificate_finder.h"
#include "proof/spheres.h"

/* ---- Lower bounds */

Status prove_sph_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  Sample centre = result->witness.sample;
  bool wide_enough = centre.support && sample_breadth(centre, prover->cls->words) >= bound;
  if (!wide_enough || !class_is_centre(prover->cls, centre))
    return prover_disagree(prover, "that the witness is no such centre");
  write_sample(prover, centre, '\n');
  return DIMSAT_OK;
}

/* The sample is outside H, has at least `least_breadth` examples, and has no certificate of breadth
 * below the bound. */
static Status prove_wide_sample(Prover *prover, Sample sample, size_t least_breadth, size_t bound) {
  if (bound == 1) return DIMSAT_OK; /* by definition */
  const Class *cls = prover->cls;
  bool wide_enough = sample.support && sample_breadth(sample, cls->words) >= least_breadth;
  if (!wide_enough || class_h_fits(cls, sample))
    return prover_disagree(prover, "that the witness is not outside the hypotheses");
  write_sample(prover, sample, '\n');
  return prove_subsamples_fit(prover, &cls->targets, sample, bound - 1);
}

Status prove_cdim_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  return prove_wide_sample(prover, result->witness.sample, prover->cls->points, bound);
}

Status prove_sdim_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  return prove_wide_sample(prover, result->witness.sample, 0, bound);
}

Status prove_sing_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  if (class_h_is_everything(prover->cls)) return prover_disagree(prover, "no sample outside H");
  return prove_sdim_lower(prover, analysis, result, bound);
}

/* ---- Upper bounds. With H everything there is no sample to rule out. */

Status prove_no_sphere_between(Prover *prover, Analysis *analysis, size_t least, size_t most) {
  if (class_h_is_everything(prover->cls)) return DIMSAT_OK;
  const Group *group;
  TRY(analysis_symmetry(analysis, &SPH, &group));
  return prove_no_sphere(prover, group, least, most);
}

Status prove_sph_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)result;
  return prove_no_sphere_between(prover, analysis, bound + 1, prover->cls->points);
}

Status prove_sing_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  if (class_h_is_everything(prover->cls)) return DIMSAT_OK;
  const Group *group;
  TRY(analysis_symmetry(analysis, result->measure, &group));
  return prove_samples_have_certificates(prover, group, bound);
}

/* sdim = max(1, sing). */
Status prove_sdim_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  if (bound == 0) return prover_disagree(prover, "that it is at least 1");
  return prove_sing_upper(prover, analysis, result, bound);
}

Status prove_certificate(Prover *prover, Sample sample, size_t breadth) {
  if (rows_fit(&prover->cls->targets, sample) != NONE)
    return prover_disagree(prover, "a target that fits the sample");
  CertificateFinder *finder;
  TRY(finder_new(prover, breadth, &finder));
  const Sample *certificate;
  TRY(finder_find(finder, sample, &certificate));
  if (!certificate) return prover_disagree(prover, "a sample without so narrow a certificate");
  write_examples(prover, *certificate);
  return DIMSAT_OK;
}
