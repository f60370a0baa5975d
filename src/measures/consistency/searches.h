/* The direct searches for cdim, sdim and sph. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_SEARCHES_H
#define DIMSAT_MEASURES_CONSISTENCY_SEARCHES_H

#include "measures/consistency/task.h"

/* Returns DIMSAT_OK when the incumbent has reached its ceiling, or nothing in the shard beats it.
 */
typedef Status ConsistencySearch(Run *run, ConsistencyTask *task);

ConsistencySearch search_cdim, search_sdim, search_sph;
/* search_sph by its tree alone, which takes a referee, as do search_cdim and search_sdim. */
ConsistencySearch search_every_centre;
/* Looks only for a sphere whose size is the ceiling. */
ConsistencySearch search_sphere_of_size;

#endif
