/* How CaDiCaL is watched. */
#ifndef DIMSAT_BASE_TUNING_SAT_H
#define DIMSAT_BASE_TUNING_SAT_H

enum {
  /* What CaDiCaL holds for a formula, on the generous side: watches, heaps and room to simplify. */
  SOLVER_BYTES_PER_VARIABLE = 400,
  SOLVER_BYTES_PER_CLAUSE = 96,
  SOLVER_BYTES_PER_LITERAL = 12,
  /* Its memory is checked, ahead of need, each time that it has been given this much more. */
  SOLVER_CHARGE_STEP = 8 << 20,
  /* It asks whether to stop every few microseconds, too often to read the clock each time. */
  SOLVER_CALLS_PER_POLL = 16
};

/* Between looks at how much it has learnt. It gains at most a few megabytes in this time. */
#define SOLVER_WEIGHING_SECONDS 0.05

/* A call of the solver for a hitting set gets this many more of the sets that its last model
 * missed: enough to outweigh the cost of a call. */
enum { SAT_SETS_PER_CALL = 64 };

#endif
