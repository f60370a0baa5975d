/* The graph of a family that has `edges`. */
#ifndef DIMSAT_FAMILIES_ADJACENCY_H
#define DIMSAT_FAMILIES_ADJACENCY_H

#include "base/index_lists.h"
#include "families/family.h"

/* The neighbours of each vertex, and if `closed` the vertex itself. A list has repeats where the
 * edges have, and for a loop. */
Status adjacency_lists(Arena *arena, const Request *request, bool closed, IndexLists *out);

#endif
