/* The search for a largest shattered set in a sparse class, such as a graph's neighbourhoods.
 *
 * Call the point of last rank in a set its anchor. If k points are shattered, the targets that hold
 * the anchor shatter the other k - 1. These targets are few, since the anchor has the least degree,
 * and so are the points that lie in enough of them. So each anchor gives a small matrix, the inner
 * part of its link, which is searched as in vc_search.h. Only if that has such a set is the whole
 * link made and searched.
 *
 * An anchor with no shattered k-set has no larger one, so each is visited once as k rises. */
#ifndef DIMSAT_MEASURES_SHATTERING_VC_SPARSE_H
#define DIMSAT_MEASURES_SHATTERING_VC_SPARSE_H

#include "measures/incumbent.h"

/* Offers larger and larger sets, until there is none or the ceiling is reached. */
Status vc_sparse_search(Arena *scratch, Incumbent *incumbent);

#endif
