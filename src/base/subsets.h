/* Stepping through subsets. Each function moves to the next one, and says if there was none. */
#ifndef DIMSAT_BASE_SUBSETS_H
#define DIMSAT_BASE_SUBSETS_H

#include "base/bits.h"

/* The subsets of `whole`, in rising order from 0. After the last, `part` is 0 again. Subtracting
 * `whole` adds 1 with all the bits outside it set, so the carry passes over them. */
INLINE bool subset_next_within(Word *part, Word whole) {
  *part = (*part - whole) & whole;
  return *part != 0;
}

/* The sets of one size among `points` points, in colexicographic order, which is their order as
 * binary numbers. The first is made by bits_fill(set, size), and follows the last again.
 * The top of the lowest run of members moves up by one, and the rest of that run drops to 0. */
static inline bool subset_next_of_size(Word *set, size_t points) {
  size_t start = bits_next(set, words_for(points), 0);
  if (start == NONE) return false;
  size_t end = start;
  for (; end < points && bit_get(set, end); end++) bit_clear(set, end);
  bool has_next = end < points;
  if (has_next) bit_set(set, end);
  size_t dropped = end - start - has_next;
  for (size_t x = 0; x < dropped; x++) bit_set(set, x);
  return has_next;
}

/* The rising lists of `size` numbers below `count`, in lexicographic order from 0, 1, 2, ...
 * Returns the index of the first entry that changed, or NONE after the last list. */
static inline size_t combination_next(size_t *chosen, size_t size, size_t count) {
  size_t movable = size; /* the entries after these are as high as they can be */
  while (movable && chosen[movable - 1] == count - size + movable - 1) movable--;
  if (!movable) return NONE;
  chosen[movable - 1]++;
  for (size_t i = movable; i < size; i++) chosen[i] = chosen[i - 1] + 1;
  return movable - 1;
}

#endif
