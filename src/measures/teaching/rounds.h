/* Rounds that ask which of the remaining targets a few examples teach. Whole orbits are peeled off
 * at once, so that the remainder keeps the symmetry. */
#ifndef DIMSAT_MEASURES_TEACHING_ROUNDS_H
#define DIMSAT_MEASURES_TEACHING_ROUNDS_H

#include "measures/teaching/teaching.h"

typedef struct {
  Teaching teaching;
  const Neighbours *graph;
  Rows left;       /* the targets that remain */
  size_t *members; /* their indices in the class */
  size_t *degree;  /* by target: its neighbours among them */
  size_t *plan;    /* the others, in the order in which they went */
  size_t *trials;  /* the places in `left` of the leaders to try */
  bool *taught;    /* by leader */
  size_t limit;
  bool one_suffices;
  atomic_size_t found; /* a leader that was taught in this round, or NONE */
} Peeler;

/* The peeler starts as all zeros, but for `one_suffices`. */
Status peeler_open(Arena *scratch, Analysis *analysis, Peeler *peeler);
/* Finds the remaining leaders that `limit` examples teach. */
Status peeler_teach(Peeler *peeler, size_t limit);
/* Moves their orbits to the plan. */
void peeler_peel(Peeler *peeler);

#endif
