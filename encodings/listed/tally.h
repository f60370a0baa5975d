/* How often a sample disagrees with each target: at all, and at least twice. */
#ifndef DIMSAT_ENCODINGS_LISTED_TALLY_H
#define DIMSAT_ENCODINGS_LISTED_TALLY_H

#include "encodings/listed/formula.h"

/* `once` holds exactly if there is a disagreement. `twice` is forced by two, and free otherwise. */
typedef struct {
  Literal once, twice;
} Tally;

/* A tally for each target. `all_refuted`: the caller refutes them all, so `once` may be true. */
Status tally_targets(const Formula *formula, bool all_refuted, Tally **out);
/* C fits the sample after any one flip: each example refutes a target that no other refutes. */
void tally_fit_flips(const Formula *formula, const Tally *tallies);

#endif
