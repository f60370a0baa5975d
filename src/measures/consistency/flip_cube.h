/* The centres that have a given flip, as a small formula.
 *
 * Given one flip (c, x) of a centre, every label is known: c's, except at x. So only the points
 * have to be chosen. One cube serves a whole orbit of flips, and may leave out the centres that
 * have a flip in an earlier orbit. Every model is a centre. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_FLIP_CUBE_H
#define DIMSAT_MEASURES_CONSISTENCY_FLIP_CUBE_H

#include "encodings/cardinality.h"
#include "measures/consistency/flip_orbits.h"
#include "sat/solver.h"

typedef struct {
  Rows sets;
  VECTOR(size_t) rows; /* by set: whose difference it is */
} FlipDifferences;

typedef struct {
  /* Set by the caller. */
  Arena *arena;
  const FlipOrbits *orbits;
  size_t index; /* of the orbit, from 0 */
  /* Only the breadth matters, so one of several points that play the same part stands for all. */
  bool merges_twins;

  Flip flip;
  size_t widest; /* no centre here has a greater breadth */
  Word *open;    /* the points that may be chosen */
  FlipDifferences of_targets, of_hypotheses;

  Solver *solver;
  bool has_merged;
  size_t *next_twin; /* by point: the next that it stands for, or NONE */
  Literal *chosen;   /* by point; false for one that is closed, or stood for by another */
  Counter *breadth;
} FlipCube;

/* Sets `widest`. The rest is of use only if that is at least `breadth`. */
Status flip_cube_open(FlipCube *cube, size_t breadth);
/* Makes the solver, and writes the formula. */
Status flip_cube_write(FlipCube *cube);
/* Keeps one centre of each orbit of the flip's stabiliser, or a few. Where twins were merged
 * it starts a new solver, without a breadth. */
Status flip_cube_break_symmetry(FlipCube *cube);

void flip_cube_require_breadth(FlipCube *cube, size_t breadth);
/* Rules out the centres that contain this sample, if there can be any. Twins must not be merged. */
void flip_cube_ban(FlipCube *cube, Sample sample);
/* From the solver's model. */
void flip_cube_decode(const FlipCube *cube, Sample centre);

#endif
