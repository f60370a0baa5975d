/* A sample is a centre if it refutes every hypothesis, and each of its examples refutes some target
 * that no other example refutes. */
#include "encodings/listed/sphere.h"

#include "encodings/listed/tally.h"
#include "encodings/symmetry.h"

Status encode_sphere(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  Tally *tallies;
  TRY(formula_of_sample(cnf, cls, out));
  TRY(tally_targets(out, true, &tallies));
  formula_refute_hypotheses(out);
  tally_fit_flips(out, tallies);
  break_symmetry(cnf, symmetry, out->examples);
  return cnf->status;
}
