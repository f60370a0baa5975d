/* A stable counting sort, in steps, so that the caller keeps its own items and its own key:
 *
 *   CountingSort sort = counting_sort_begin(room, keys);
 *   for each item: counting_sort_count(sort, key of item);
 *   counting_sort_arrange(sort);
 *   for each item: sorted[counting_sort_place(sort, key of item)] = item;
 *
 * It takes time in proportion to items + keys. */
#ifndef DIMSAT_BASE_COUNTING_SORT_H
#define DIMSAT_BASE_COUNTING_SORT_H

#include "base/assert.h"
#include "base/bits.h"

typedef struct {
  /* By key: first the number of its items, then the place of its next item. So once all are placed,
   * it is where the key's items end. */
  size_t *next;
  size_t keys;
} CountingSort;

/* Every key is below `keys`, and `room` has that many entries. */
INLINE CountingSort counting_sort_begin(size_t *room, size_t keys) {
  memset(room, 0, keys * sizeof *room);
  return (CountingSort){room, keys};
}

INLINE void counting_sort_count(CountingSort sort, size_t key) {
  ASSERT_HOT(key < sort.keys);
  sort.next[key]++;
}

/* Ends the counting, and returns the number of items. */
INLINE size_t counting_sort_arrange(CountingSort sort) {
  size_t total = 0;
  for (size_t key = 0; key < sort.keys; key++) {
    size_t count = sort.next[key];
    sort.next[key] = total;
    total += count;
  }
  return total;
}

INLINE size_t counting_sort_place(CountingSort sort, size_t key) {
  ASSERT_HOT(key < sort.keys);
  return sort.next[key]++;
}

#endif
