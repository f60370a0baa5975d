/* The link of an anchor: the targets that hold it, on the points of earlier rank that may join it
 * in a shattered set of a given size. Those points have at least the anchor's degree, so the link
 * has no more labels than the class has ones. */
#ifndef DIMSAT_MEASURES_SHATTERING_VC_LINK_H
#define DIMSAT_MEASURES_SHATTERING_VC_LINK_H

#include "base/pace.h"
#include "measures/shattering/vc_incidence.h"

typedef struct {
  uint32_t rank;
  uint32_t shared; /* how many targets hold both it and the anchor */
} LinkPoint;

/* One thread's, for one anchor after another. */
typedef struct {
  Arena *arena;
  const Incidence *incidence;
  uint32_t *tally;          /* by rank; all zeros between calls */
  VECTOR(LinkPoint) points; /* by falling `shared` */
  Rows columns;             /* by place in `points`, over the distinct rows */
} VcLink;

Status link_open(Arena *arena, const Incidence *incidence, VcLink *out);
/* Finds the points for a set with `missing` of them beside the anchor, which must be at least 1. */
Status link_find_points(VcLink *link, size_t anchor, size_t missing, Pace *pace);
/* Then makes the columns, in `scratch`. */
Status link_make_columns(VcLink *link, Arena *scratch, size_t anchor, Pace *pace);

#endif
