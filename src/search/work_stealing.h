/* A search on all the run's threads. They meet only when one is idle: a busy one then hands over
 * its shallowest branch as a cube.
 *
 * Each part of the tree is at all times in just one place, the queue or a busy worker. So the
 * search is complete when the queue is empty and nobody is busy. */
#ifndef DIMSAT_SEARCH_WORK_STEALING_H
#define DIMSAT_SEARCH_WORK_STEALING_H

#include "search/search_state.h"

/* Searches the cubes to their end. `first` serves the calling thread, with all that its rules have
 * learnt; the others get fresh states for its problem. */
Status search_on_all_threads(SearchState *first, Cubes cubes);

#endif
