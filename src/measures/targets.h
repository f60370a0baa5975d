/* What several measures need to know about the targets. An analysis works out each part when it is
 * first asked for, and keeps it. A call that fails keeps nothing, so it can be made again. */
#ifndef DIMSAT_MEASURES_TARGETS_H
#define DIMSAT_MEASURES_TARGETS_H

#include "class/neighbours.h"
#include "measures/analysis.h"

/* The orbits of the targets under the symmetries of C. An orbit's leader is its first target. */
typedef struct {
  size_t *leader;  /* by target */
  size_t *leaders; /* those with the most neighbours first */
  size_t count;
} TargetOrbits;

/* Row x holds the targets that label point x with 1. */
Status targets_columns(Analysis *analysis, const Rows **out);
/* One point for each way in which the points split the targets in two. A shattered set or a star
 * has no two points that split them alike, and any such point can stand for another. */
Status targets_distinct_points(Analysis *analysis, const Word **out);
/* The one-inclusion graph. */
Status targets_neighbours(Analysis *analysis, const Neighbours **out);
/* A target with the most neighbours. */
Status targets_hub(Analysis *analysis, size_t *out);
Status targets_orbits(Analysis *analysis, const TargetOrbits **out);
/* The same under the symmetries that keep a measure, which must not depend on H. */
Status targets_orbits_for(Analysis *analysis, const Measure *measure, const TargetOrbits **out);

#endif
