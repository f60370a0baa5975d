/* An incremental CaDiCaL. Clauses go in through its sink, before or between calls. */
#ifndef DIMSAT_SAT_SOLVER_H
#define DIMSAT_SAT_SOLVER_H

#include "sat/cnf.h"

typedef struct Solver Solver;
typedef enum { SOLVED_UNKNOWN, SOLVED_SAT, SOLVED_UNSAT } Solved;

/* Lives as long as the arena, and stops with the arena's run. */
Status solver_new(Arena *arena, Solver **out);
Cnf *solver_cnf(Solver *solver);
/* Sets a CaDiCaL option. Only before the first clause. */
void solver_option(Solver *solver, const char *name, int value);
/* Turns off what pays only in a long call, for a solver that gets many short ones. Likewise. */
void solver_expect_short_calls(Solver *solver);
/* Hands each clause that it learns to the sink, and keeps to rules under which these follow by unit
 * propagation. Likewise. */
void solver_report_lemmas(Solver *solver, Sink lemmas);

/* These hold for the next call only. `until` is a reading of clock_seconds. */
void solver_assume(Solver *solver, Literal literal);
void solver_limit_conflicts(Solver *solver, int conflicts);
void solver_limit_time(Solver *solver, double until);
/* Unknown only at one of those limits. Also returns a failure of the sink. */
Status solver_solve(Solver *solver, Solved *out);

/* After SAT. Valid until the next call of solver_solve. */
Model solver_model(const Solver *solver);

#endif
