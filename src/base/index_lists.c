/* The lists lie in one array, as in the compressed rows of a sparse matrix. */
#include "base/index_lists.h"

Status index_lists_new(Arena *arena, size_t width, size_t count, size_t members, IndexLists *out) {
  *out = (IndexLists){.members = NEW(arena, uint32_t, members),
                      .starts = NEW(arena, size_t, count + 1),
                      .count = count,
                      .width = width};
  return out->members && out->starts ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}
