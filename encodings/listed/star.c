/* A sample is the centre of a star if it leaves some target unrefuted, and each of its examples
 * refutes some target that no other example refutes. */
#include "encodings/listed/star.h"

#include "encodings/listed/tally.h"
#include "encodings/symmetry.h"

Status encode_star(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  Tally *tallies;
  TRY(formula_of_sample(cnf, cls, out));
  TRY(tally_targets(out, false, &tallies));
  /* Some target is not refuted. */
  for (size_t c = 0; c < cls->targets.count; c++) cnf_add(cnf, -tallies[c].once);
  cnf_end(cnf);
  tally_fit_flips(out, tallies);
  break_symmetry(cnf, symmetry, out->examples);
  return cnf->status;
}
