/* The record of how an interval closed, for `--stats`, and of which engines closed it.
 *
 * A measure calls step_record after each phase that is worth a line. One that never does still gets
 * a step, "search", for its whole call. The time, the bounds, the nodes (see run_count_nodes) and
 * the symmetry are those since the step before, and are filled in here. */
#ifndef DIMSAT_MEASURES_STEPS_H
#define DIMSAT_MEASURES_STEPS_H

#include "measures/analysis.h"

/* A call of analysis_narrow that has not returned. The steps of an inner call are also steps of the
 * calls around it. To get that across analyses, copy `call` from the outer to the inner one. */
struct NarrowCall {
  Analysis *analysis;
  Result *result;
  Goal goal;
  NarrowCall *outer; /* or NULL */

  /* What the search tells the solver that takes turns with it, from any thread. */
  _Atomic int64_t lower, upper;
  const SymmetryGroup *_Atomic symmetry; /* the last that the measure asked for; or NULL */
  /* And the other way: a value that the solver has a witness for. */
  atomic_size_t solver_best;

  /* At the last step. */
  double step_time;
  size_t step_nodes;
};

/* Only `method` is needed, as in (Step){.method = "greedy"}, and it must outlive the analysis. From
 * the thread that `narrow` was called on. It does nothing unless the run records steps. */
Status step_record(Analysis *analysis, Step step);
/* The same for a step that is filled in already. */
Status step_append(NarrowCall *call, Step step);

/* `symmetry` may be NULL. */
void step_set_symmetry(Step *step, const SymmetryGroup *symmetry);
static inline bool step_is_sat(const Step *step) { return step->bound_kind != DIMSAT_NO_BOUND; }

void steps_start(NarrowCall *call);
/* Records "search", unless the steps so far account for the bounds and the nodes. */
Status steps_finish(NarrowCall *call, Status ending);

#endif
