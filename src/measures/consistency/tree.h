/* Ways to walk a search tree: briefly on one thread, or to its end on all of them, whole or as one
 * of several shards. All but tree_finish do the same on every run. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_TREE_H
#define DIMSAT_MEASURES_CONSISTENCY_TREE_H

#include "measures/consistency/walker.h"

typedef VECTOR(Cube) Cubes;

/* Walks below a cube until `walker->work` reaches `limit`. `done`: it got through. */
Status tree_attempt(Walker *walker, Cube cube, uint64_t limit, bool *done);
/* Cubes that cover all that is left to find: at least `wanted`, if the tree has as many. */
Status tree_split(Walker *walker, Arena *arena, size_t wanted, Cubes *out);
/* Walks the quest's share of the tree. The walker is the first thread's. */
Status tree_finish(Walker *walker);

#endif
