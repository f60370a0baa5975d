/* An upper bound on eluder, and so on whatever is below it. Take a target that fits a whole
 * sequence, and for each example one that fails it first. Their differences from the first target
 * form a triangular matrix, so the length is at most the dimension of the targets' affine hull over
 * GF(2). That is exact for a linear code. */
#ifndef DIMSAT_MEASURES_SHATTERING_RANK_H
#define DIMSAT_MEASURES_SHATTERING_RANK_H

#include "measures/analysis.h"

/* That dimension, or `upper` if that is less or it takes too long to find. */
Status affine_rank_up_to(Arena *scratch, const Rows *targets, size_t upper, size_t *out);
/* Caps the result at that dimension, unless it takes too long to find. */
Status cap_by_affine_rank(Arena *scratch, Analysis *analysis, Result *result);

#endif
