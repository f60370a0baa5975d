/* Packing: many sets, of which no point is in more than a few. The load of a point is the number of
 * chosen sets that hold it, and the ratio of a choice is its size over the greatest load. */
#ifndef DIMSAT_MEASURES_QUERIES_PACKING_H
#define DIMSAT_MEASURES_QUERIES_PACKING_H

#include "base/rows.h"
#include "measures/bounds.h"

/* Looks for a choice among the non-empty `sets` whose ratio is over `ratio`, which is at least 1.
 * Only if it finds one does it mark that in `chosen`, and raise `ratio` to its own. */
Status packing_beat(Run *run, const Rows *sets, Value *ratio, Word *chosen, bool *found);

#endif
