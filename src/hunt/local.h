/* Local search: many short walks, each of which anneals the margin by which the claim holds. The
 * first walk by number that succeeds counts, so the result does not depend on the threads. */
#ifndef DIMSAT_HUNT_LOCAL_H
#define DIMSAT_HUNT_LOCAL_H

#include "hunt/problem.h"

/* Takes at most so many walks (NONE: no limit). `run` is the hunt's or a child of it. */
Status hunt_locally(Hunt *hunt, Run *run, size_t walks);

#endif
