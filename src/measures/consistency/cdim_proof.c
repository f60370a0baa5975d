/* cdim <= k as a refutation. A counterexample would be a total labelling that is no hypothesis and
 * contains no certificate of breadth at most k. So each hypothesis and each such certificate is an
 * axiom, and the refuter is given those that it runs into. */
#include "measures/consistency/proofs.h"

#include "base/tuning/proof.h"
#include "class/orbit.h"
#include "proof/certificate_finder.h"
#include "proof/refuter.h"

typedef struct {
  Prover *prover;
  RowSet hypotheses;
  CertificateFinder *finder;
  const Group *keeps_c; /* maps certificates to certificates, whatever it does to H */
  RowSet blocked;       /* certificates, as in sample_in_row */
  Word *every_point;
  Word *found; /* a certificate, likewise */
  Example *axiom;
} CdimAxioms;

static Status add_axiom(CdimAxioms *axioms, Refuter *refuter, Sample sample, bool keep) {
  size_t count = 0;
  FOR_EACH_BIT (x, sample.support, axioms->prover->cls->words)
    axioms->axiom[count++] = sample_example(sample, x);
  return refuter_add(refuter, axioms->axiom, count, keep);
}

/* The checker tests the images that get used against the rows, so it need not know where they came
 * from. */
static Status block_orbit(CdimAxioms *axioms, Refuter *refuter, Sample certificate) {
  Arena *arena = axioms->prover->arena;
  size_t words = axioms->prover->cls->words;
  const Rows *blocked = &axioms->blocked.rows;
  size_t first = blocked->count;
  sample_copy(sample_in_row(axioms->found, words), certificate, words);
  TRY(rowset_add(arena, &axioms->blocked, axioms->found, NULL));
  assert(blocked->count > first); /* or the labelling would have avoided it */
  size_t limit = first + PROOF_ORBIT_WORDS / blocked->words;
  TRY(orbits_close(arena, axioms->keeps_c, permute_sample_row, &axioms->blocked, first, limit));
  for (size_t i = first; i < blocked->count; i++)
    TRY(add_axiom(axioms, refuter, sample_in_row(rows_at(blocked, i), words), true));
  return DIMSAT_OK;
}

static Status judge_labelling(void *context, Refuter *refuter, const Word *labelling) {
  CdimAxioms *axioms = context;
  Sample total = {axioms->every_point, (Word *)labelling};
  /* A hypothesis rules out only itself, so it is not worth keeping. */
  if (rowset_find(&axioms->hypotheses, labelling) != NONE)
    return add_axiom(axioms, refuter, total, false);
  const Sample *certificate;
  TRY(finder_find(axioms->finder, total, &certificate));
  if (!certificate)
    return prover_disagree(axioms->prover, "a sample without so narrow a certificate");
  return block_orbit(axioms, refuter, *certificate);
}

static Status axioms_open(Prover *prover, Analysis *analysis, size_t breadth, CdimAxioms *axioms) {
  const Class *cls = prover->cls;
  Arena *arena = prover->arena;
  *axioms = (CdimAxioms){.prover = prover,
                         .blocked = rowset_empty(2 * cls->words * WORD_BITS),
                         .every_point = NEW(arena, Word, cls->words),
                         .found = NEW(arena, Word, 2 * cls->words),
                         .axiom = NEW(arena, Example, cls->points)};
  if (!axioms->every_point || !axioms->found || !axioms->axiom) return DIMSAT_NO_MEMORY;
  bits_fill(axioms->every_point, cls->points);
  TRY(rowset_over(arena, &cls->hypotheses, &axioms->hypotheses));
  TRY(analysis_target_symmetry(analysis, &axioms->keeps_c));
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
