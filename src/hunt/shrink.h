/* Makes a counterexample small: no single point can go, and no single concept. Under an invariance
 * the points stay, and whole orbits of concepts go. */
#ifndef DIMSAT_HUNT_SHRINK_H
#define DIMSAT_HUNT_SHRINK_H

#include "hunt/problem.h"

/* `run` is the hunt's or a child of it. If it stops early, the hunt still has a counterexample. */
Status hunt_shrink(Hunt *hunt, Run *run);

#endif
