/* Splitting a list of targets by their label at a point. */
#ifndef DIMSAT_SEARCH_PARTITION_H
#define DIMSAT_SEARCH_PARTITION_H

#include "base/bits.h"

/* Moves the indices that are in `set` to the front, and returns how many they are. Each
 * index is swapped with the first that is no member, whether it is one or not, so nothing branches.
 */
INLINE size_t indices_partition(uint32_t *indices, size_t count, const Word *set) {
  size_t members = 0;
  for (size_t i = 0; i < count; i++) {
    uint32_t index = indices[i];
    indices[i] = indices[members];
    indices[members] = index;
    members += bit_get(set, index);
  }
  return members;
}

#endif
