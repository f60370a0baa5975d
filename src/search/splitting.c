/* Iterative deepening of the cut, until it has enough nodes. */
#include "search/splitting.h"

#include "base/tuning/tree_search.h"

/* The levels on the current path that offer a choice: they have a branch after this one, or had one
 * before. Only these count towards the cut, so that a chain of forced steps is walked once. */
static size_t choices_on_path(const SearchState *state) {
  size_t choices = 0;
  for (size_t depth = 0; depth < state->depth; depth++) {
    const SearchLevel *level = &state->levels.at[depth];
    bool had_branch = level->path_length && !state->path.at[level->path_length - 1].taken;
    choices += had_branch || !level->branch.last;
  }
  return choices;
}

static Status cut_after(SearchState *state, Arena *arena, size_t choices, Cubes *cubes) {
  while (cubes->count) arena_release(arena, cubes->at[--cubes->count].at);
  TRY(search_enter(state, (Cube){0}));
  while (state->alive) {
    if (choices_on_path(state) == choices) {
      TRY(cubes_add(arena, cubes, state->path));
      TRY(search_skip(state));
    } else {
      TRY(search_advance(state));
    }
  }
  return DIMSAT_OK;
}

Status search_split(SearchState *state, Arena *arena, size_t wanted, Cubes *out) {
  *out = (Cubes){0};
  for (size_t choices = 1;; choices++) {
    TRY(cut_after(state, arena, choices, out));
    if (!out->count || out->count >= wanted) return DIMSAT_OK;
  }
}

Status search_shard_cubes(SearchState *state, Arena *arena, DimsatShard shard, Cubes *out,
                          Word *split_hash) {
  *out = (Cubes){0};
  if (!shard.count) return PUSH(arena, *out, (Cube){0});
  Cubes all;
  TRY(search_split(state, arena, CUBES_PER_SHARD * shard.count, &all));
  for (size_t i = 0; i < all.count; i++)
    if (shard_takes(shard, i)) TRY(PUSH(arena, *out, all.at[i]));
  *split_hash = cubes_hash(all);
  return DIMSAT_OK;
}
