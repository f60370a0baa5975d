/* Shattered sets, tested from the definition: the rows show all 2^k patterns on the k points. */
#ifndef DIMSAT_MEASURES_SHATTERING_SHATTERED_H
#define DIMSAT_MEASURES_SHATTERING_SHATTERED_H

#include "base/index_lists.h"
#include "base/rows.h"

/* No shattered set is as large as this, because a class has fewer than 2^32 targets. */
enum { SHATTERED_LIMIT = 32 };

static inline bool too_few_to_shatter(const Rows *rows, size_t size) {
  return size >= SHATTERED_LIMIT || rows->count < word_bit(size);
}

/* Whether `points` has at least `size` members, of which the first `size` are shattered. If so,
 * `listed` has them in rising order. */
Status rows_shatter(Arena *scratch, const Rows *rows, const Word *points, size_t size,
                    uint32_t listed[SHATTERED_LIMIT], bool *shattered);
/* Whether sets that are given as lists shatter all of `points`. */
Status lists_shatter(Arena *scratch, const IndexLists *sets, const Word *points, bool *shattered);

#endif
