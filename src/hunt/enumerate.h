/* Hunts that examine every class of a list, on all threads. What counts is the first class, in
 * order, on which the claim is false or undefined, so the result does not depend on the threads. Of
 * K shards, shard i takes the classes whose place in the whole hunt is i modulo K. */
#ifndef DIMSAT_HUNT_ENUMERATE_H
#define DIMSAT_HUNT_ENUMERATE_H

#include "hunt/invariant.h"

/* The censuses on up to `points` points, or for an objective on just so many: by points, then by
 * targets, then by hypotheses. They are up to flips only if those change nothing that the claim
 * mentions. */
Status hunt_census(Hunt *hunt, size_t points);
/* They must be within the limits of invariant.h. */
Status hunt_invariant_classes(Hunt *hunt);

#endif
