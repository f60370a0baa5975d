/* Hunts for an invariant class with vc <= D and td_min >= K, by a search on orbits of rows.
 *
 * A node is a set of orbits, which holds every class that is still sought. If K - 1 examples teach
 * a row within their union, they teach it within any part of that, so its orbit is peeled off. If
 * what is left shatters a set of D + 1 points, a sought class misses some pattern there, and the
 * search branches on the first that it misses. Otherwise what is left is such a class.
 *
 * This serves rtd >= K too: what the rounds of teaching sets below K leave is an invariant subclass
 * with td_min >= K, and td_min <= rtd. */
#ifndef DIMSAT_HUNT_PEELING_H
#define DIMSAT_HUNT_PEELING_H

#include "hunt/problem.h"

/* Whether the group is large enough for it, and the claim comes down to such pairs of bounds. */
Status peeling_applies(Arena *arena, const HuntProblem *problem, bool *out);
Status hunt_by_peeling(Hunt *hunt);

#endif
