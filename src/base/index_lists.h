/* Sets of indices as lists of their members: the rows of a sparse matrix, or a graph's adjacency
 * lists. Each function takes time in proportion to the lists, their members and their width. */
#ifndef DIMSAT_BASE_INDEX_LISTS_H
#define DIMSAT_BASE_INDEX_LISTS_H

#include "base/arena.h"
#include "base/bits.h"

typedef struct {
  const uint32_t *at;
  size_t count;
} IndexList;

typedef struct {
  uint32_t *members; /* the lists, end to end; each member is below `width` */
  size_t *starts;    /* by list, and then the end of the last */
  size_t count, width;
} IndexLists;

INLINE IndexList index_lists_at(const IndexLists *lists, size_t index) {
  size_t start = lists->starts[index];
  return (IndexList){lists->members + start, lists->starts[index + 1] - start};
}
INLINE size_t index_lists_members(const IndexLists *lists) { return lists->starts[lists->count]; }

/* `count` empty lists, with room for so many members in all. */
Status index_lists_new(Arena *arena, size_t width, size_t count, size_t members, IndexLists *out);
/* List x of `out` has, in rising order, each i for which the list order[i] has x. `order` is a
 * permutation of the lists, or NULL to take them as they stand. */
Status index_lists_transpose(Arena *arena, const IndexLists *lists, const uint32_t *order,
                             IndexLists *out);
/* Keeps only the first of the repeats of a member in a list, and then of the lists that are the
 * same set. `origins` gets the old index of each list that is kept. */
Status index_lists_drop_repeats(Run *run, IndexLists *lists, uint32_t *origins);

#endif
