/* Cutting a search tree into cubes, and dealing these out to shards.
 *
 * The top of the tree is walked as in any search, and each node at the cut is skipped and written
 * down. So every wanted sample is either met on the way or lies in a cube. No clock and no thread
 * count goes into it: states that have done the same so far make the same cubes. */
#ifndef DIMSAT_SEARCH_SPLITTING_H
#define DIMSAT_SEARCH_SPLITTING_H

#include "search/search_state.h"

/* At least `wanted` cubes, or none if the search has ended in trying. */
Status search_split(SearchState *state, Arena *arena, size_t wanted, Cubes *out);
/* A shard's cubes, and in `split_hash` what identifies those of all the shards. Without shards it
 * is the root alone, and the hash is left as it is. */
Status search_shard_cubes(SearchState *state, Arena *arena, DimsatShard shard, Cubes *out,
                          Word *split_hash);

/* Of K shards, each takes every K-th item of a list. */
static inline bool shard_takes(DimsatShard shard, size_t item) {
  return !shard.count || item % shard.count == shard.index;
}

#endif
