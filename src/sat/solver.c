#include "sat/solver.h"

#include <ccadical.h>
#include <stdlib.h>

/* CaDiCaL aborts when out of memory, so ask for room ahead of it. Bytes, on the generous side. */
enum { PER_VARIABLE = 400, PER_CLAUSE = 96, PER_LITERAL = 12, CHARGE_STEP = 8 << 20 };
enum { POLL_EVERY = 16 };

/* Its constructor and destructor write shared statics. */
static pthread_mutex_t lifetime_lock = PTHREAD_MUTEX_INITIALIZER;

struct Solver {
  CCaDiCaL *cadical;
  Cnf cnf;
  VECTOR(bool) values;
  size_t known_variables; /* the greatest that CaDiCaL has seen */
  size_t unpaid;          /* bytes */
  unsigned polls;
  bool assumed_false;
  VECTOR(Literal) assumptions;
};

static Status hand_over(Solver *solver, const Literal *literals, size_t count) {
  solver->unpaid += PER_CLAUSE + count * PER_LITERAL;
  for (size_t i = 0; i < count; i++) {
    size_t variable = (size_t)abs(literals[i]);
    if (variable <= solver->known_variables) continue;
    solver->unpaid += (variable - solver->known_variables) * PER_VARIABLE;
    solver->known_variables = variable;
  }
  if (solver->unpaid < CHARGE_STEP) return DIMSAT_OK;
  size_t bytes = solver->unpaid + CHARGE_STEP;
  solver->unpaid = 0;
  return run_afford(solver->cnf.arena->run, bytes);
}

static Status add_clause(void *target, const Literal *literals, size_t count) {
  Solver *solver = target;
  TRY(hand_over(solver, literals, count));
  for (size_t i = 0; i < count; i++) ccadical_add(solver->cadical, literals[i]);
  ccadical_add(solver->cadical, 0);
  return DIMSAT_OK;
}

static int should_stop(void *target) {
  Solver *solver = target;
  if (!solver->cnf.status && ++solver->polls % POLL_EVERY == 0)
    solver->cnf.status = run_poll(solver->cnf.arena->run);
  return solver->cnf.status != DIMSAT_OK;
}

static void release(void *cadical) {
  pthread_mutex_lock(&lifetime_lock);
  ccadical_release(cadical);
  pthread_mutex_unlock(&lifetime_lock);
}

Status solver_new(Arena *arena, Solver **out) {
  Solver *solver = NEW(arena, Solver, 1);
  if (!solver) return DIMSAT_NO_MEMORY;
  pthread_mutex_lock(&lifetime_lock);
  solver->cadical = ccadical_init();
  pthread_mutex_unlock(&lifetime_lock);
  TRY(arena_defer(arena, release, solver->cadical));
  solver->cnf = cnf_open(arena, (Sink){.clause = add_clause, .target = solver});
  /* 1.5.3 may print; 3.x with `factor` aborts on a variable that was not declared. */
  solver_option(solver, "quiet", 1);
  solver_option(solver, "factor", 0);
  solver_option(solver, "factorcheck", 0);
  ccadical_set_terminate(solver->cadical, solver, should_stop);
  *out = solver;
  return DIMSAT_OK;
}

Cnf *solver_cnf(Solver *solver) { return &solver->cnf; }

void solver_option(Solver *solver, const char *name, int value) {
  ccadical_set_option(solver->cadical, name, value);
}

void solver_assume(Solver *solver, Literal literal) {
  if (literal == LITERAL_FALSE)
    solver->assumed_false = true;
  else if (literal != LITERAL_TRUE && !solver->cnf.status)
    solver->cnf.status = PUSH(solver->cnf.arena, solver->assumptions, literal);
}

void solver_limit_conflicts(Solver *solver, int conflicts) {
  ccadical_limit(solver->cadical, "conflicts", conflicts);
}

/* Copied at once, because CaDiCaL aborts when asked for a value after anything was added. */
static Status copy_model(Solver *solver) {
  solver->values.count = solver->known_variables;
  TRY(RESERVE(solver->cnf.arena, solver->values, solver->values.count + 1));
  for (size_t variable = 1; variable <= solver->values.count; variable++)
    solver->values.at[variable] = ccadical_val(solver->cadical, (int)variable) > 0;
  return DIMSAT_OK;
}

Status solver_solve(Solver *solver, Solved *out) {
  size_t assumptions = solver->assumptions.count;
  bool refuted_at_once = solver->assumed_false;
  solver->assumed_false = false;
  solver->assumptions.count = 0;
  *out = SOLVED_UNKNOWN;
  TRY(solver->cnf.status);
  TRY(run_poll(solver->cnf.arena->run));
  if (refuted_at_once) {
    solver_limit_conflicts(solver, -1);
    *out = SOLVED_UNSAT;
    return DIMSAT_OK;
  }
  TRY(hand_over(solver, solver->assumptions.at, assumptions));
  for (size_t i = 0; i < assumptions; i++)
    ccadical_assume(solver->cadical, solver->assumptions.at[i]);
  switch (ccadical_solve(solver->cadical)) {
  case 10: *out = SOLVED_SAT; return copy_model(solver);
  case 20: *out = SOLVED_UNSAT; return DIMSAT_OK;
  default: return solver->cnf.status;
  }
}

Model solver_model(const Solver *solver) {
  return (Model){solver->values.at, solver->values.count};
}
