/* The orbits of a group on the pairs of a target and a point. Such a pair is a flip of the centres
 * that the target disagrees with on that point alone. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_FLIP_ORBITS_H
#define DIMSAT_MEASURES_CONSISTENCY_FLIP_ORBITS_H

#include "class/class.h"
#include "class/group.h"

typedef struct {
  size_t target, point;
} Flip;

/* Orbits are numbered from 1, in the order of the least example that their centres have at the
 * point. The first flip of an orbit has that example. */
typedef struct {
  const Class *cls;
  const Group *group;
  RowSet targets;
  VECTOR(Flip) firsts; /* that of orbit i is at i - 1 */
  uint32_t *numbers;   /* by point and target */
  Example *least;      /* as for group_orbits */
} FlipOrbits;

Status flip_orbits_find(Arena *arena, const Class *cls, const Group *group, FlipOrbits *out);
/* Elements that fix the target and the point. From any thread. */
Status flip_stabiliser(Arena *arena, const FlipOrbits *orbits, Flip flip, Group *out);

static inline uint32_t *flip_orbit(const FlipOrbits *orbits, Flip flip) {
  return &orbits->numbers[flip.point * orbits->cls->targets.count + flip.target];
}
/* The example that the centre has at the point. */
static inline Example flipped_example(const Class *cls, Flip flip) {
  return example_of(flip.point, !bit_get(rows_at(&cls->targets, flip.target), flip.point));
}

#endif
