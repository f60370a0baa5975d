/* Makes up the groups of a sweep: first rotations, and then groups of random affine maps, with
 * flips, of a grid Z_a x Z_b of most of the points. Only those of a middling order are kept. A
 * smaller one has too many orbits to settle, and under a larger one few orbits meet any bound. */
#ifndef DIMSAT_HUNT_SWEEP_H
#define DIMSAT_HUNT_SWEEP_H

#include "base/random.h"
#include "hunt/groups.h"

typedef struct {
  Arena *arena;
  size_t points;
  Random random;
  size_t draws;
  RowSet made; /* a hash of the elements of each group */
} GroupMaker;

static inline GroupMaker group_maker_open(Arena *arena, const HuntProblem *problem) {
  return (GroupMaker){.arena = arena,
                      .points = problem->points,
                      .random = {problem->seed},
                      .made = rowset_empty(WORD_BITS)};
}

/* Adds groups until there are `wanted`, or new ones have become too rare. */
Status group_maker_extend(GroupMaker *maker, Run *run, size_t wanted, HuntGroups *groups);

#endif
