/* cdim <= k as a refutation. A counterexample would be a total labelling that is no hypothesis and
 * contains no certificate of breadth at most k. So each hypothesis and each such certificate is an
 * axiom, and the refuter is given those that it runs into. */
#include "measures/consistency/proofs.h"

#include "proof/banned_samples.h"
#include "proof/certificate_finder.h"

typedef struct {
  BannedSamples bans;
  RowSet hypotheses;
  CertificateFinder *finder;
  Word *every_point;
} CdimAxioms;

static Status judge_labelling(void *context, Refuter *refuter, const Word *labelling) {
  CdimAxioms *axioms = context;
  Sample total = {axioms->every_point, (Word *)labelling};
  /* A hypothesis rules out only itself, so it is not worth keeping. */
  if (rowset_find(&axioms->hypotheses, labelling) != NONE)
    return ban_for_now(&axioms->bans, refuter, total);
  const Sample *certificate;
  TRY(finder_find(axioms->finder, total, &certificate));
  if (!certificate)
    return prover_disagree(axioms->bans.prover, "a sample without so narrow a certificate");
  return ban_orbit(&axioms->bans, refuter, *certificate);
}

static Status axioms_open(Prover *prover, Analysis *analysis, size_t breadth, CdimAxioms *axioms) {
  const Class *cls = prover->cls;
  *axioms = (CdimAxioms){.every_point = NEW(prover->arena, Word, cls->words)};
  if (!axioms->every_point) return DIMSAT_NO_MEMORY;
  bits_fill(axioms->every_point, cls->points);
  TRY(rowset_over(prover->arena, &cls->hypotheses, &axioms->hypotheses));
  const Group *keeps_c; /* maps certificates to certificates, whatever it does to H */
  TRY(analysis_target_symmetry(analysis, &keeps_c));
  TRY(banned_samples_open(prover, keeps_c, &axioms->bans));
  return finder_new(prover, breadth, &axioms->finder);
}

Status prove_cdim_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  const Class *cls = prover->cls;
  if (bound == 0) return prover_disagree(prover, "that it is at least 1");
  if (class_h_is_everything(cls) || bound >= cls->points) return DIMSAT_OK;
  CdimAxioms axioms;
  TRY(axioms_open(prover, analysis, bound, &axioms));
  RefuterProblem problem = {
      .variables = cls->points, .judge = judge_labelling, .context = &axioms, .write = true};
  TRY(analysis_symmetry(analysis, result->measure, &problem.group));
  const Word *accepted;
  TRY(refute(prover, &problem, &accepted));
  assert(!accepted); /* the judge blocks a labelling, or fails */
  return DIMSAT_OK;
}
