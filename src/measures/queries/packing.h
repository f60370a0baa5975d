/* Packing: many sets, of which no point is in more than a few. */
#ifndef DIMSAT_MEASURES_QUERIES_PACKING_H
#define DIMSAT_MEASURES_QUERIES_PACKING_H

#include "base/rows.h"

/* Looks for some of the non-empty `sets` whose number, divided by the most of them that share a
 * point, is over `ratio`. If it finds them it marks them in `chosen` and raises `ratio` to theirs,
 * not in lowest terms. */
Status packing_beat(Run *run, const Rows *sets, DimsatValue *ratio, Word *chosen, bool *found);

#endif
