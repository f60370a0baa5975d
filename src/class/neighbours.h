/* The one-inclusion graph: two rows are neighbours if they differ on just one point. */
#ifndef DIMSAT_CLASS_NEIGHBOURS_H
#define DIMSAT_CLASS_NEIGHBOURS_H

#include "base/rows.h"

typedef struct {
  size_t *first; /* row i has the neighbours from first[i] up to first[i + 1] */
  uint32_t *rows;
} Neighbours;

Status neighbours_of_rows(Arena *arena, const Rows *rows, Neighbours *out);

/* The one point on which two rows differ, or NONE if they are not neighbours. */
static inline size_t neighbour_point(const Word *a, const Word *b, size_t words) {
  size_t point = NONE;
  for (size_t w = 0; w < words; w++) {
    Word differing = a[w] ^ b[w];
    if (!differing) continue;
    if (point != NONE || word_has_several(differing)) return NONE;
    point = w * WORD_BITS + word_first(differing);
  }
  return point;
}

static inline size_t neighbour_count(const Neighbours *graph, size_t row) {
  return graph->first[row + 1] - graph->first[row];
}

#endif
