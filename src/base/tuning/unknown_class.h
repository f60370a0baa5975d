/* Tuning of the solver's search for an unknown class. */
#ifndef DIMSAT_BASE_TUNING_UNKNOWN_CLASS_H
#define DIMSAT_BASE_TUNING_UNKNOWN_CLASS_H

/* ---- Deciding how shards split: these must not change value. */

enum {
  /* Shards share out the cubes that decide so many leading variables. Of the cubes over samples,
   * symmetry breaking leaves far fewer than of those over rows. */
  UNKNOWN_SHARED_DEPTH_OF_ROWS = 12,
  UNKNOWN_SHARED_DEPTH_OF_SAMPLES = 24,
  /* A shard's counterexample from the solver has this rank plus its points, which puts it after any
   * from an enumeration. */
  UNKNOWN_FIRST_RANK = 1 << 30
};

/* ---- Speed */

enum {
  /* The pairs of samples that a lex-leader constraint compares. Measured: 100 is quicker than 32,
   * and 1,000 gains nothing. */
  LEX_LEADER_SAMPLES = 100,
  /* A cube is halved after so many conflicts: about a second, which is all that a thread can wait
   * at the end of a round. */
  UNKNOWN_CUBE_CONFLICTS = 10000,
  /* Above the shared depth, which every shard goes through: enough to see a plain contradiction. */
  UNKNOWN_PRUNING_CONFLICTS = 2,
  /* Beyond this a hard formula is used only if asked for: it has 3^N subcubes or more. */
  UNKNOWN_HARD_MOST_POINTS = 9
};

#endif
