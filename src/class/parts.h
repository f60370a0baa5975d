/* What the searches for products and for sums share. */
#ifndef DIMSAT_CLASS_PARTS_H
#define DIMSAT_CLASS_PARTS_H

#include "base/disjoint_sets.h"
#include "class/decomposition.h"

/* Sets `out` to the points on which some of the rows differ. */
void rows_varying_points(const Rows *rows, Word *out);
/* Makes a part of each set of points that meets `anchors`, if there are several such sets. The
 * other points join the first part. */
Status decomposition_from_sets(Arena *arena, const Class *cls, DisjointSets sets,
                               const Word *anchors, const Word *base, Decomposition *out);

#endif
