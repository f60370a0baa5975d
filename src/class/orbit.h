/* Orbits of rows, samples or anything else that is stored as a row of bits.
 *
 * In a finite group the inverse of a generator is one of its powers, so a set that is closed under
 * the generators is a union of orbits. The search is breadth first, with the generators in their
 * order, so the order of what it finds is the same on every machine. */
#ifndef DIMSAT_CLASS_ORBIT_H
#define DIMSAT_CLASS_ORBIT_H

#include "base/pace.h"
#include "class/group.h"

/* How a permutation of the examples on `points` points moves a row: permute_row,
 * permute_sample_row or permute_examples. */
typedef void GroupAction(const Example *permutation, const Word *row, size_t points, Word *image);

/* Adds to the set the images of its rows from `first` on, and theirs, until there are no new ones
 * or it has `limit` rows (NONE: no limit). The rows before `first` are taken as dealt with. `arena`
 * is the set's. */
Status orbits_close(Arena *arena, const Group *group, GroupAction *action, RowSet *set,
                    size_t first, size_t limit);
/* The same, and adds to `images` how many it made, new or not: a measure of its work. */
Status orbits_close_counting(Arena *arena, const Group *group, GroupAction *action, RowSet *set,
                             size_t first, size_t limit, size_t *images);

/* For those who need to know which rows form an orbit, or how each was reached. */
typedef struct {
  uint32_t row;       /* in the set */
  uint32_t from;      /* an earlier member's row; the start has its own */
  uint32_t generator; /* takes that row to this one; unused at the start */
} OrbitMember;

/* Set the first five fields, and leave the rest zero. */
typedef struct {
  Arena *scratch; /* for the walk's own memory */
  const Group *group;
  RowSet *set;      /* of concepts */
  Arena *set_arena; /* NULL says that the group keeps the set, and an image outside is a bug */
  size_t limit;     /* with `set_arena`: the walk ends once the set has more rows than this */

  VECTOR(OrbitMember) members; /* of the last orbit walked, its start first */
  VECTOR(bool) reached;        /* by row, in any walk so far */
  Word *image;
  Pace pace;
} OrbitWalk;

/* Lists the orbit of a row in `members`, or nothing if an earlier walk has reached that row. */
Status orbit_walk(OrbitWalk *walk, size_t start);
/* Follows `element` by the inverse generators on the way from the member `image` to the start of
 * the last walk. `inverse` is room for a permutation. */
void orbit_lead_back(const OrbitWalk *walk, size_t image, Example *element, Example *inverse);

/* Sets least[i] to the first row in the orbit of row i. The group must keep the rows. */
Status group_row_orbits(Run *run, const Group *group, const Rows *rows, size_t *least);

#endif
