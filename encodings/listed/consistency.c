/* "No certificate of breadth at most d" is a statement about all small subsamples. A CNF has to
 * list the certificates (small_certificates.c); a quantified formula says that for every choice of
 * points, either the choice is too wide or some target fits the sample on it. */
#include "encodings/listed/consistency.h"

#include "encodings/symmetry.h"

static Status place_outside(const Formula *formula, const Group *symmetry) {
  formula_refute_hypotheses(formula);
  break_symmetry(formula->cnf, symmetry, formula->examples);
  return formula->cnf->status;
}

Status encode_labelling_outside(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  TRY(formula_of_labelling(cnf, cls, out));
  return place_outside(out, symmetry);
}

Status encode_sample_outside(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  TRY(formula_of_sample(cnf, cls, out));
  return place_outside(out, symmetry);
}

Status quantify_small_certificates(const Formula *formula, size_t breadth, Prefix *prefix) {
  Cnf *cnf = formula->cnf;
  const Class *cls = formula->cls;
  *prefix = (Prefix){cnf->variables, cls->points};
  Block chosen = cnf_block(cnf, cls->points, "point i is chosen (for all choices)");
  Block shown = cnf_table(cnf, cls->points, 2, "point i is chosen and has the label j");
  Block fits = cnf_block(cnf, cls->targets.count, "target i fits the sample on the chosen points");
  TRY(cnf->status);
  for (Example e = 0; e < shown.count; e++)
    CLAUSE(cnf, -block_at(chosen, example_point(e)), -formula->examples[e], block_at(shown, e));
  for (size_t r = 0; r < fits.count && !cnf->status; r++)
    for (size_t x = 0; x < cls->points; x++) {
      Literal refuted = block_cell(shown, x, !bit_get(rows_at(&cls->targets, r), x));
      CLAUSE(cnf, -block_at(fits, r), -refuted);
    }
  Counter *counter = counter_of_block(cnf, chosen);
  Literal too_wide = counter_at_least(cnf, counter, MIN(breadth, cls->points) + 1);
  cnf_add(cnf, too_wide);
  for (size_t r = 0; r < fits.count; r++) cnf_add(cnf, block_at(fits, r));
  cnf_end(cnf);
  return cnf->status;
}
