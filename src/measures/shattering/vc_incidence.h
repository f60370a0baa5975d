/* The targets of a sparse class as lists, both ways round. Twins, which lie in the same targets,
 * count as one point, since no shattered set has two. A point goes by its rank: the points with the
 * highest degree, which is the number of targets that hold them, come first. */
#ifndef DIMSAT_MEASURES_SHATTERING_VC_INCIDENCE_H
#define DIMSAT_MEASURES_SHATTERING_VC_INCIDENCE_H

#include "base/index_lists.h"
#include "measures/analysis.h"

typedef struct {
  IndexLists ranks;    /* by target, in rising order */
  IndexLists columns;  /* the targets that hold each point */
  uint32_t *column_of; /* by rank */
  uint32_t *point_of;  /* by column: the point in the class */
} Incidence;

INLINE IndexList incidence_targets(const Incidence *incidence, size_t rank) {
  return index_lists_at(&incidence->columns, incidence->column_of[rank]);
}

INLINE size_t incidence_point(const Incidence *incidence, size_t rank) {
  return incidence->point_of[incidence->column_of[rank]];
}

/* Whether the class is sparse, or has rows that would be if the commoner label of each point were
 * called 0. Such flips keep the shattered sets. */
Status incidence_pays(Analysis *analysis, bool *pays);
Status incidence_new(Arena *arena, Analysis *analysis, Incidence *out);

/* A bound on vc: k shattered points lie in one target, and each has a degree of at least 2^(k-1).
 */
size_t incidence_bound(const Incidence *incidence);

#endif
