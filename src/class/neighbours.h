/* The one-inclusion graph: two rows are neighbours if they differ on just one point. */
#ifndef DIMSAT_CLASS_NEIGHBOURS_H
#define DIMSAT_CLASS_NEIGHBOURS_H

#include "base/rows.h"

typedef struct {
  size_t *first; /* row i has the neighbours from first[i] up to first[i + 1] */
  uint32_t *rows;
} Neighbours;

Status neighbours_of_rows(Arena *arena, const Rows *rows, Neighbours *out);

static inline size_t neighbour_count(const Neighbours *graph, size_t row) {
  return graph->first[row + 1] - graph->first[row];
}

#endif
