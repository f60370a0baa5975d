/* A second search for sph, which picks the witnesses first and the points last. It wins by far on
 * few unstructured concepts over many points, and loses by far elsewhere. The quest's best value
 * must be at least 3. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_WITNESSES_H
#define DIMSAT_MEASURES_CONSISTENCY_WITNESSES_H

#include "measures/consistency/quest.h"

/* The work that the search would take, as walkers count it, from seeded random probes. INFINITY if
 * it is hopeless. */
Status witnesses_estimate(Run *run, Quest *quest, double *work);
/* Searches the quest's shard. */
Status witnesses_search(Run *run, Quest *quest);

#endif
