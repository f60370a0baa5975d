/* Looks for large classes of small vc, for an objective that grows with the targets. It anneals the
 * choice of orbits of rows under small random groups, with a fine for each shattered set. It only
 * proposes: a class becomes the best once the claim has been evaluated on it. */
#ifndef DIMSAT_HUNT_ANNEALING_H
#define DIMSAT_HUNT_ANNEALING_H

#include "hunt/problem.h"

/* Improves the hunt's best, until that has not changed for long. Does nothing for a question of
 * another kind. */
Status hunt_by_annealing(Hunt *hunt);

#endif
