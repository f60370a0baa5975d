/* A variable for each point, a counter, and a clause for each set. The few smallest sets nearly
 * settle the answer, so a set becomes a clause only once a model misses it. */
#include "measures/teaching/hitting_by_sat.h"

#include "base/tuning/sat.h"
#include "encodings/cardinality.h"
#include "sat/solver.h"

/* Returns how many clauses it wrote. */
static size_t require_missed_sets(Cnf *cnf, const Rows *sets, Block variables, const Word *points) {
  size_t missed = 0;
  for (size_t i = 0; i < sets->count && missed < SAT_SETS_PER_CALL; i++) {
    const Word *set = rows_at(sets, i);
    if (bits_count_common(set, points, sets->words)) continue;
    FOR_EACH_BIT (x, set, sets->words) cnf_add(cnf, block_at(variables, x));
    cnf_end(cnf);
    missed++;
  }
  return missed;
}

/* A point in no set may be one that the teacher cannot give. `spare` is room for a set. */
static void forbid_idle_points(Cnf *cnf, const Rows *sets, Block variables, Word *spare) {
  bits_fill(spare, sets->width);
  for (size_t i = 0; i < sets->count; i++)
    for (size_t w = 0; w < sets->words; w++) spare[w] &= ~rows_at(sets, i)[w];
  FOR_EACH_BIT (x, spare, sets->words) CLAUSE(cnf, -block_at(variables, x));
}

static Status solve(Arena *scratch, const Rows *sets, size_t limit, Word *points, bool *found) {
  Solver *solver;
  TRY(solver_new(scratch, &solver));
  solver_option(solver, "phase", 0); /* few points are wanted */
  Cnf *cnf = solver_cnf(solver);
  Block variables = cnf_block(cnf, sets->width, "point i is chosen");
  Literal within = counter_at_most(cnf, counter_of_block(cnf, variables), limit);
  CLAUSE(cnf, within);
  forbid_idle_points(cnf, sets, variables, points);
  bits_clear(points, sets->words);
  *found = true;
  while (*found && require_missed_sets(cnf, sets, variables, points)) {
    Solved solved;
    TRY(solver_solve(solver, &solved));
    *found = solved == SOLVED_SAT;
    for (size_t x = 0; *found && x < sets->width; x++)
      bit_put(points, x, model_holds(solver_model(solver), block_at(variables, x)));
  }
  return cnf->status;
}

Status hitting_by_sat(Run *run, const Rows *sets, size_t limit, Word *points, bool *found) {
  Arena scratch = arena_open(run);
  Status status = solve(&scratch, sets, limit, points, found);
  arena_close(&scratch);
  return status;
}
