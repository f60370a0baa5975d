/* A second search for sph, which picks the witnesses first and the points last. It wins by far on
 * few unstructured concepts over many points, and loses by far elsewhere. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_WITNESS_FIRST_H
#define DIMSAT_MEASURES_CONSISTENCY_WITNESS_FIRST_H

#include "measures/consistency/task.h"

/* The incumbent must be at least this, because it takes three witnesses to tell the centre. */
enum { WITNESS_FIRST_LEAST_BEST = 3 };

/* The work that the search would take, from seeded random probes. INFINITY if it is hopeless. */
Status witness_first_estimate(Run *run, const ConsistencyTask *task, double *work);
/* A ConsistencySearch, for a class on which the estimate can be finite. Shards take turns at the
 * first witness. */
Status witness_first_search(Run *run, ConsistencyTask *task);

#endif
