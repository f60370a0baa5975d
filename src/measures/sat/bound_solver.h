/* One incremental solver on a measure's formula. A bound is an assumption, so whatever the solver
 * learns about one bound serves for the others. */
#ifndef DIMSAT_MEASURES_SAT_BOUND_SOLVER_H
#define DIMSAT_MEASURES_SAT_BOUND_SOLVER_H

#include "measures/cnf.h"
#include "measures/steps.h"
#include "sat/solver.h"

typedef struct {
  Solver *solver;
  BoundFormula formula;
  Arena decoded; /* holds the witness of `found` */
  Result found;  /* from the last model */
} BoundSolver;

/* Writes the formula. `symmetry` may be NULL. */
Status bound_solver_new(Arena *arena, const Measure *measure, const Class *cls,
                        const SymmetryGroup *symmetry, BoundSolver **out);

/* A step that has not been answered, and has cost nothing yet. */
Step sat_question(const Measure *measure, size_t bound, const SymmetryGroup *symmetry);
/* Calls the solver once, with the assumptions and limits that it has, and adds that to the step. */
Status sat_call(Solver *solver, Step *question);

/* One call for the question's bound. If that holds, `found` shows it. The answer stays open at a
 * limit, and after a model that only refined a lazy formula. */
Status bound_solver_ask(BoundSolver *solver, Step *question);
/* Asks until there is an answer or the clock reads `until`. An answer narrows the result of the
 * analysis's call, and is recorded. */
Status bound_solver_decide(BoundSolver *solver, Analysis *analysis, Step *question, double until);

/* Records a question with the bounds that the result has now, unless it was never asked. */
Status sat_record(Analysis *analysis, Step question);
/* Takes over a copy of the witness in `found`, with the bound that it shows, if that is better. */
Status result_adopt(Analysis *analysis, Result *result, const Result *found);

#endif
