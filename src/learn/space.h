/* A version space: the targets that agree with all the answers so far, and how they vote. */
#ifndef DIMSAT_LEARN_SPACE_H
#define DIMSAT_LEARN_SPACE_H

#include "class/class.h"
#include "search/sparse.h"

typedef struct {
  const Rows *columns; /* for each point, the targets that label it 1 */
  size_t points;
  Word *members;
  size_t count;
  size_t *ones;  /* by point: how many members label it 1 */
  Sample known;  /* the labels on which the members agree; it determines them */
  Sparse sparse; /* the members again */
} Space;

/* Starts with every target. */
Status space_new(Arena *arena, const Rows *columns, Space *out);
/* Each of these changes the members, and counts the votes again. */
void space_set(Space *space, Sample sample);
void space_keep(Space *space, Example example);
void space_set_common(Space *space, const Word *some, const Word *others);

/* How many members agree with the example. */
INLINE size_t space_votes(const Space *space, Example example) {
  size_t ones = space->ones[example_point(example)];
  return example_label(example) ? ones : space->count - ones;
}
/* Labels 1 the points that at least half of the members do. */
void space_majority(const Space *space, Word *row);
INLINE size_t space_first(const Space *space) {
  return bits_next(space->members, space->columns->words, 0);
}

#endif
