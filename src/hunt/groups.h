/* A hunt under each of many groups. They take turns, which grow from round to round, so that every
 * group has had a little time before any gets much. A turn is an ordinary hunt on one thread. */
#ifndef DIMSAT_HUNT_GROUPS_H
#define DIMSAT_HUNT_GROUPS_H

#include "hunt/problem.h"

typedef struct {
  Group group;
  const char *text; /* as a line of a file of groups */
  size_t turns;     /* so far */
  bool settled;     /* it keeps no counterexample */
  bool given_up;    /* more time would not settle it */
} HuntGroup;

typedef struct {
  VECTOR(HuntGroup) list;
  bool sweeps; /* each round makes up more, on the problem's points */
} HuntGroups;

/* As hunt_run, for a problem with no invariance, objective or shard of its own. */
Status hunt_groups(Arena *arena, const HuntProblem *problem, HuntGroups *groups, HuntOutcome *out);

#endif
