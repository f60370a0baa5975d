/* Effort in the searches for sample compression schemes, in the units of a Pace. */
#ifndef DIMSAT_BASE_TUNING_COMPRESSION_H
#define DIMSAT_BASE_TUNING_COMPRESSION_H

/* ---- Rounds */
enum {
  /* A try must be worth setting up its tables, which have a place for each sample. On a tiny class
   * it may take a fraction of what the solver would. */
  COMPRESSION_FIRST_EFFORT = 1 << 15,
  COMPRESSION_FIRST_EFFORT_PER_SAMPLE = 32,
  /* The local searches of a first round. SAT gets the effort of one. */
  COMPRESSION_FIRST_TRIES = 2,
  /* An order gets this part of the effort: it works soon, or hardly ever. */
  COMPRESSION_ORDER_SHARE = 4,
  /* A shorter search is over before nauty and the choice of a subgroup would be. */
  COMPRESSION_EFFORT_FOR_SYMMETRY = 1 << 19,
  /* Enough to decide nearly any class of five points, so that the solver is set up only once. */
  COMPRESSION_LEAST_SAT_EFFORT = 1 << 23,
  /* The part of a wide class on which SAT looks for a lower bound, and the effort for each size.
   * They keep the answer within a fraction of a second. */
  COMPRESSION_PART_POINTS = 8,
  COMPRESSION_PART_EFFORT = 1 << 26,
};

/* ---- SAT */
enum {
  /* The samples that are added at once, beside half as many as there are already. */
  COMPRESSION_FIRST_SAMPLES = 48,
  /* A call reads each clause, and a conflict costs this much and more in a larger formula. */
  COMPRESSION_WORK_PER_CLAUSE = 100,
  COMPRESSION_WORK_PER_CONFLICT = 5000,
};

/* ---- Local search */
enum {
  /* Few classes have a scheme that a larger group keeps. */
  COMPRESSION_LARGEST_ORDER = 64,
  /* A subgroup is the best from 2^i - 1 random elements, for a random i below this. */
  COMPRESSION_DRAW_DOUBLINGS = 9,
  /* A group's merit is its order over (1 + this * fixed keys / keys)^2. */
  COMPRESSION_FIXED_KEY_PENALTY = 10,
  /* A key that has changed rests for so many steps, so that a move is not undone at once. */
  COMPRESSION_TABU_STEPS = 2,
  /* Measured: the moves whose gain a step works out, and the steps without profit for each that
   * moves all the same. */
  COMPRESSION_MOVES = 4,
  COMPRESSION_NOISE = 4,
  /* A prime above any number of rows, so that steps of this length visit them all, scattered. */
  COMPRESSION_ROW_STRIDE = 1000003,
  /* The hypotheses that a step of a proper search offers to each key. */
  COMPRESSION_HYPOTHESES = 8,
  /* Weighing a move, before its critical samples; and counting one cover, which misses the cache.
   */
  COMPRESSION_WORK_PER_MOVE = 8,
  COMPRESSION_WORK_PER_COVER = 8,
  /* Of so many searches over orders, all but one start by peeling, which suits ample classes. */
  COMPRESSION_STARTS = 4,
  /* Finding the key of one sample under an order of H. */
  COMPRESSION_WORK_PER_ORDERED = 4,
};

#endif
