/* A word's clauses are written when a part first has it, and bind only while its guard is assumed.
 * So what the solver learns on one part holds on the next. */
#include "fitting/sat_fitter.h"

struct SatFitter {
  FittingTask task;
  bool for_parts;
  Solver *solver;
  void *encoder;
  Literal *guards; /* by word; 0 until its clauses are written */
};

Status sat_fitter_new(Arena *arena, FittingTask task, bool for_parts, SatFitter **out) {
  SatFitter *sat = NEW(arena, SatFitter, 1);
  Literal *guards = NEW(arena, Literal, task.words.count);
  if (!sat || !guards) return DIMSAT_NO_MEMORY;
  *sat = (SatFitter){.task = task, .for_parts = for_parts, .guards = guards};
  TRY(solver_new(arena, &sat->solver));
  TRY(task_open_encoder(solver_cnf(sat->solver), task, true, &sat->encoder));
  *out = sat;
  return DIMSAT_OK;
}

static Literal guard_of(SatFitter *sat, size_t index) {
  if (!sat->guards[index]) {
    sat->guards[index] = sat->for_parts ? cnf_fresh(solver_cnf(sat->solver)) : LITERAL_TRUE;
    sat->task.fitter->encoding->agree(sat->encoder, sat->task.words.at[index], sat->guards[index]);
  }
  return sat->guards[index];
}

Status sat_fitter_solve(SatFitter *sat, const Word *part, int conflicts, Solved *solved) {
  assert(sat->for_parts == (part != NULL));
  const Cnf *cnf = solver_cnf(sat->solver);
  for (size_t i = 0; i < sat->task.words.count && !cnf->status; i++)
    if (!part || bit_get(part, i)) solver_assume(sat->solver, guard_of(sat, i));
  solver_limit_conflicts(sat->solver, conflicts);
  return solver_solve(sat->solver, solved);
}

Status sat_fitter_decode(const SatFitter *sat, Arena *arena, Representation *out) {
  return sat->task.fitter->encoding->decode(sat->encoder, arena, solver_model(sat->solver), out);
}
