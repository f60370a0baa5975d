/* The search for a largest shattered set.
 *
 * Every subset of a shattered set is shattered, so a set can be grown a point at a time. The chosen
 * points cut the targets into a cell for each pattern. With r points still to come, every cell has
 * to fall into 2^r parts that are not empty, so a candidate for the next point needs 2^(r - 1)
 * targets of each label in every cell. Those that fail are dropped for the whole subtree. */
#ifndef DIMSAT_MEASURES_SHATTERING_VC_SEARCH_H
#define DIMSAT_MEASURES_SHATTERING_VC_SEARCH_H

#include "measures/incumbent.h"

/* Offers larger and larger sets, until there is none or the ceiling is reached. */
Status vc_search(Arena *scratch, Incumbent *incumbent);

#endif
