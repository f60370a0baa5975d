/* A sample that C fits, and still fits after any one flip.
 *
 * Variables: the sample; fits(c) for each target; and near(c), the output of a counter that says
 * "c disagrees with the sample on at most one point".
 *
 * Clauses: fits(c) forbids every example that c lacks, and some target fits. Each example of the
 * sample needs a near target that lacks it. Such a target disagrees there and nowhere else, which
 * is to say that it fits the flip.
 *
 * Size: O(Kn) variables and clauses for K targets on n points. */
#include "encodings/star.h"

#include "encodings/symmetry.h"

Status encode_star(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  const Rows *targets = &cls->targets;
  TRY(formula_of_sample(cnf, cls, out));
  Block fits = cnf_block(cnf, targets->count, "target i fits the sample");
  Literal *near = cnf_alloc(cnf, targets->count, sizeof *near);
  Literal *refuters = cnf_alloc(cnf, cls->points, sizeof *refuters);
  for (size_t c = 0; c < targets->count && !cnf->status; c++) {
    for (size_t x = 0; x < cls->points; x++) {
      refuters[x] = formula_refutes(out, rows_at(targets, c), x);
      CLAUSE(cnf, -block_at(fits, c), -refuters[x]);
    }
    near[c] = counter_at_most(cnf, counter_new(cnf, refuters, cls->points), 1);
  }
  for (size_t c = 0; c < targets->count && !cnf->status; c++) cnf_add(cnf, block_at(fits, c));
  cnf_end(cnf);
  for (Example e = 0; e < 2 * cls->points && !cnf->status; e++) {
    cnf_add(cnf, -out->examples[e]);
    for (size_t c = 0; c < targets->count; c++)
      if (bit_get(rows_at(targets, c), example_point(e)) != example_label(e)) cnf_add(cnf, near[c]);
    cnf_end(cnf);
  }
  break_symmetry(cnf, symmetry, out->examples);
  return cnf->status;
}
