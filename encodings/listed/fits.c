/* Some target is picked, and a picked target forces its labels on the labelled points, which the
 * sample fixes. Unit propagation decides it. */
#include "encodings/listed/fits.h"

static Literal size_at_most(Formula *formula, size_t k) {
  assert(formula->cls->sizes);
  const Block *picked = formula->state;
  Literal small = cnf_fresh(formula->cnf);
  cnf_add(formula->cnf, -small);
  for (size_t r = 0; r < picked->count; r++)
    if (formula->cls->sizes[r] <= k) cnf_add(formula->cnf, block_at(*picked, r));
  cnf_end(formula->cnf);
  return small;
}

Status encode_fits(Cnf *cnf, const Class *cls, Sample sample, Formula *out) {
  TRY(formula_of_labelling(cnf, cls, out));
  Block *picked = cnf_alloc(cnf, 1, sizeof *picked);
  if (!picked) return cnf->status;
  *picked = cnf_block(cnf, cls->targets.count, "target i is picked");
  out->state = picked;
  out->bound = size_at_most;
  formula_contain(out, sample);
  for (size_t r = 0; r < picked->count; r++) cnf_add(cnf, block_at(*picked, r));
  cnf_end(cnf);
  for (size_t r = 0; r < picked->count && !cnf->status; r++)
    FOR_EACH_BIT (x, sample.support, cls->words)
      CLAUSE(cnf, -block_at(*picked, r), -formula_refutes(out, rows_at(&cls->targets, r), x));
  return cnf->status;
}

size_t fits_decode(const Formula *formula, Model model) {
  const Block *picked = formula->state;
  const uint32_t *sizes = formula->cls->sizes;
  size_t best = NONE;
  for (size_t r = 0; r < picked->count; r++) {
    if (!model_holds(model, block_at(*picked, r))) continue;
    if (!sizes) return r;
    if (best == NONE || sizes[r] < sizes[best]) best = r;
  }
  return best;
}
