/* A formula for the whole class has no witness for a lower bound, and grows with the square or the
 * cube of the targets. So these serve `cnf`, and the SAT engine solves a target at a time. */
#include "measures/teaching/formulas.h"

#include "encodings/listed/teaching.h"
#include "search/hitting.h"

Status decode_teaching_sets(BoundFormula *formula, Model model, Result *result) {
  size_t targets = formula->cls->targets.count;
  TeachingSet *sets = NEW(formula->arena, TeachingSet, targets);
  if (!sets) return DIMSAT_NO_MEMORY;
  size_t widest = 0;
  for (size_t c = 0; c < targets; c++) {
    sets[c].target = c;
    TRY(bound_formula_sample(formula, model, c, &sets[c].sample));
    widest = MAX(widest, sample_breadth(sets[c].sample, formula->cls->words));
  }
  result->witness.teaching_sets = (TeachingSets){sets, targets};
  result->upper = value_of((int64_t)widest);
  return DIMSAT_OK;
}

static Status decode_easiest(BoundFormula *formula, Model model, Result *result) {
  TeachingSet *set = NEW(formula->arena, TeachingSet, 1);
  if (!set) return DIMSAT_NO_MEMORY;
  TRY(bound_formula_sample(formula, model, 0, &set->sample));
  set->target = rows_fit(&formula->cls->targets, set->sample);
  assert(set->target != NONE); /* a model has been checked against the clauses */
  result->witness.teaching_sets = (TeachingSets){set, 1};
  result->upper = value_of((int64_t)sample_breadth(set->sample, formula->cls->words));
  return DIMSAT_OK;
}

/* The witness of td starts with a hardest target and a smallest set for it. So each of the model's
 * sets that is wider than all before it is made as small as it can be. */
static Status decode_from_hardest(BoundFormula *formula, Model model, Result *result) {
  const Class *cls = formula->cls;
  HittingSolver *hitting;
  Word *all_points = NEW(formula->arena, Word, cls->words);
  if (!all_points) return DIMSAT_NO_MEMORY;
  bits_fill(all_points, cls->points);
  TRY(hitting_new(formula->arena, cls->points, &hitting));
  TRY(decode_teaching_sets(formula, model, result));
  TeachingSet *sets = result->witness.teaching_sets.at;
  size_t widest = 0;
  for (size_t c = 0; c < cls->targets.count; c++) {
    TeachingSet set = sets[c];
    if (sample_breadth(set.sample, cls->words) <= widest) continue;
    Word *row = rows_at(&cls->targets, c);
    size_t size;
    hitting_clear(hitting);
    TRY(hitting_add_disagreements(hitting, &cls->targets, (Sample){all_points, row}, c));
    TRY(hitting_smallest(hitting, widest, set.sample.support, &size));
    sample_from_row(set.sample, row, set.sample.support, cls->words);
    if (size <= widest) continue;
    widest = size;
    sets[c] = sets[0];
    sets[0] = set;
  }
  result->lower = value_of((int64_t)widest);
  result->upper = result->lower;
  return DIMSAT_OK;
}

static Status decode_plan(BoundFormula *formula, Model model, Result *result) {
  TRY(decode_teaching_sets(formula, model, result));
  TeachingSets *sets = &result->witness.teaching_sets;
  TeachingSet *plan = NEW(formula->arena, TeachingSet, sets->count);
  if (!plan) return DIMSAT_NO_MEMORY;
  for (size_t c = 0; c < sets->count; c++)
    plan[plan_place(&formula->formula, model, c)] = sets->at[c];
  sets->at = plan;
  return DIMSAT_OK;
}

const MeasureCnf TD_CNF = {
    .at_most = true, .by_own_narrow = true, .encoding = encode_td, .decode = decode_from_hardest};
const MeasureCnf TD_MIN_CNF = {
    .at_most = true, .by_own_narrow = true, .encoding = encode_td_min, .decode = decode_easiest};
const MeasureCnf RTD_CNF = {
    .at_most = true, .by_own_narrow = true, .encoding = encode_rtd, .decode = decode_plan};
const MeasureCnf PRTD_CNF = {
    .at_most = true, .by_own_narrow = true, .encoding = encode_prtd, .decode = decode_plan};
