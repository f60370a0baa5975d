/* What the formulas of all the measures have in common. */
#include "measures/cnf.h"

bool bound_holds_without_witness(const BoundFormula *formula) {
  if (formula->measure->cnf->at_most) return false;
  if (formula->bound == 0) return true;
  Result known = result_without_search(formula->measure, formula->cls);
  return class_h_is_everything(formula->cls) && formula->bound <= (size_t)value_floor(known.lower);
}

Status bound_formula_write(BoundFormula *formula, Cnf *cnf) {
  const MeasureCnf *recipe = formula->measure->cnf;
  if (bound_holds_without_witness(formula)) return DIMSAT_OK;
  TRY(recipe->encoding(cnf, formula->cls, formula->symmetry, &formula->formula));
  if (recipe->write_bound) return recipe->write_bound(formula);
  CLAUSE(cnf, formula->formula.bound(&formula->formula, formula->bound));
  return cnf->status;
}

Status bound_formula_decode(BoundFormula *formula, Model model, Result *out) {
  *out = result_without_search(formula->measure, formula->cls);
  if (bound_holds_without_witness(formula)) return DIMSAT_OK;
  return formula->measure->cnf->decode(formula, model, out);
}

Status bound_formula_sample(BoundFormula *formula, Model model, size_t index, Sample *out) {
  TRY(sample_new(formula->arena, formula->cls->points, out));
  formula_decode(&formula->formula, model, index, *out);
  return DIMSAT_OK;
}

Status decode_sample_witness(BoundFormula *formula, Model model, Result *result) {
  Sample *sample = &result->witness.sample;
  TRY(bound_formula_sample(formula, model, 0, sample));
  result->lower = value_of((int64_t)sample_breadth(*sample, formula->cls->words));
  return DIMSAT_OK;
}
