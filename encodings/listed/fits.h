/* A target that agrees with a given sample. */
#ifndef DIMSAT_ENCODINGS_LISTED_FITS_H
#define DIMSAT_ENCODINGS_LISTED_FITS_H

#include "encodings/listed/formula.h"

/* Bound, only for a class with sizes: the target has size at most k. */
Status encode_fits(Cnf *cnf, const Class *cls, Sample sample, Formula *out);
/* The index of a smallest target among those that the model picks, or NONE. */
size_t fits_decode(const Formula *formula, Model model);

#endif
