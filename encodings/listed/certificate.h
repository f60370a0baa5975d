/* A certificate within a given sample. */
#ifndef DIMSAT_ENCODINGS_LISTED_CERTIFICATE_H
#define DIMSAT_ENCODINGS_LISTED_CERTIFICATE_H

#include "class/symmetry.h"
#include "encodings/listed/formula.h"

/* The formula's sample lies within `sample`, and C does not fit it. Bound: its breadth is at most
 * k. `symmetry` is NULL or comes from the function below. */
Status encode_certificate(Cnf *cnf, const Class *cls, Sample sample, const Group *symmetry,
                          Formula *out);

/* The permutations of the labelled points, numbered in order, that map certificates to
 * certificates. `seconds` is as for symmetry_find. */
Status certificate_symmetry(Arena *arena, const Class *cls, Sample sample, double seconds,
                            SymmetryGroup *out);

#endif
