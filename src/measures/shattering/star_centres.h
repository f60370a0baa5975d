/* The order in which stars are looked for around the targets. */
#ifndef DIMSAT_MEASURES_SHATTERING_STAR_CENTRES_H
#define DIMSAT_MEASURES_SHATTERING_STAR_CENTRES_H

#include "measures/targets.h"

typedef struct {
  size_t *leaders; /* the first target of each orbit, in that order */
  size_t count;
  size_t *ranks; /* by target: the place of its leader */
} StarCentres;

/* The orbits go outwards from the target with the most neighbours, so that each later target has
 * earlier ones close by. */
Status star_centres(Arena *arena, Analysis *analysis, StarCentres *out);
/* The targets from the nearest on, and of equals the last first. NULL when out of memory. */
uint32_t *targets_by_distance(Arena *arena, const Rows *targets, const Word *centre);

#endif
