/* The only caller of CaDiCaL. CaDiCaL aborts when it is out of memory and does not say how much it
 * holds, so its memory is estimated ahead of it: from the formula's size while clauses go in, and
 * from the growth of the process while it solves. */
#include "sat/solver.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/tuning/sat.h"
#include <ccadical.h>
#include <math.h>
#include <stdlib.h>

enum { CADICAL_SATISFIABLE = 10, CADICAL_UNSATISFIABLE = 20, NO_CONFLICT_LIMIT = -1 };

/* Its constructor and destructor write shared statics. */
static pthread_mutex_t lifetime_lock = PTHREAD_MUTEX_INITIALIZER;

/* The memory of the process and of the run, when both were last read during a call. */
typedef struct {
  double due; /* the time of the next reading; 0 before the first poll of a call */
  size_t resident, held;
} Weighing;

struct Solver {
  CCaDiCaL *cadical;
  Cnf cnf;
  VECTOR(bool) values;
  size_t known_variables; /* the greatest that CaDiCaL has seen */
  size_t uncharged_bytes;
  Weighing weighing;
  unsigned calls_to_stop;
  double until;
  bool is_late; /* the clock has passed `until` */
  bool assumed_false;
  VECTOR(Literal) assumptions;
  Sink lemmas;
};

/* Before CaDiCaL is handed these literals, with `bytes` for anything but their new variables. */
static Status charge_ahead(Solver *solver, const Literal *literals, size_t count, size_t bytes) {
  size_t known_before = solver->known_variables;
  for (size_t i = 0; i < count; i++)
    solver->known_variables = MAX(solver->known_variables, (size_t)abs(literals[i]));
  solver->uncharged_bytes +=
      bytes + (solver->known_variables - known_before) * SOLVER_BYTES_PER_VARIABLE;
  if (solver->uncharged_bytes < SOLVER_CHARGE_STEP) return DIMSAT_OK;
  size_t due = solver->uncharged_bytes;
  solver->uncharged_bytes = 0;
  TRY(memory_afford(solver->cnf.arena->run, due + SOLVER_CHARGE_STEP));
  return arena_charge(solver->cnf.arena, due);
}

/* Charges whatever the process has gained that the run has not counted. */
static Status charge_for_learning(Solver *solver) {
  Weighing *last = &solver->weighing;
  double now = clock_seconds();
  if (now < last->due) return DIMSAT_OK;
  bool is_first_poll = last->due == 0;
  last->due = now + SOLVER_WEIGHING_SECONDS;
  if (is_first_poll) return DIMSAT_OK; /* most calls are over before they need a reading */
  size_t resident = machine_resident();
  size_t held = memory_held(solver->cnf.arena->run);
  size_t gained = last->resident ? resident - MIN(resident, last->resident) : 0;
  size_t counted = held - MIN(held, last->held);
  size_t uncounted = gained - MIN(gained, counted);
  last->resident = MAX(resident, last->resident);
  last->held = held + uncounted;
  return arena_charge(solver->cnf.arena, uncounted);
}

static Status add_clause(void *target, const Literal *literals, size_t count) {
  Solver *solver = target;
  TRY(charge_ahead(solver, literals, count,
                   SOLVER_BYTES_PER_CLAUSE + count * SOLVER_BYTES_PER_LITERAL));
  for (size_t i = 0; i < count; i++) ccadical_add(solver->cadical, literals[i]);
  ccadical_add(solver->cadical, 0);
  return DIMSAT_OK;
}

static Status poll_limits(Solver *solver) {
  TRY(run_poll(solver->cnf.arena->run));
  return charge_for_learning(solver);
}

static int should_stop(void *target) {
  Solver *solver = target;
  solver->calls_to_stop++;
  if (!solver->cnf.status && solver->calls_to_stop % SOLVER_CALLS_PER_POLL == 0) {
    solver->cnf.status = poll_limits(solver);
    solver->is_late = clock_seconds() > solver->until;
  }
  return solver->cnf.status != DIMSAT_OK || solver->is_late;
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
  solver->until = INFINITY;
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
  assert(solver->cnf.clauses == 0);
  ccadical_set_option(solver->cadical, name, value);
}

/* Every call would first try several fixed assignments, each a pass over all the clauses. The rest
 * polishes clauses that are soon of no more use. */
void solver_expect_short_calls(Solver *solver) {
  solver_option(solver, "lucky", 0);
  solver_option(solver, "inprocessing", 0);
  solver_option(solver, "eagersubsume", 0);
  solver_option(solver, "shrink", 0);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is CaDiCaL's */
static void report_lemma(void *target, int *literals) {
  Solver *solver = target;
  size_t count = 0;
  while (literals[count]) count++;
  if (count && !solver->cnf.status)
    solver->cnf.status = solver->lemmas.clause(solver->lemmas.target, literals, count);
}

/* CaDiCaL reports only what it learns from conflicts, so all else that makes clauses is off. */
void solver_report_lemmas(Solver *solver, Sink lemmas) {
  static const char *const UNREPORTED[] = {"inprocessing", "preprocesslight", "lucky", "otfs"};
  for (size_t i = 0; i < LENGTH(UNREPORTED); i++) solver_option(solver, UNREPORTED[i], 0);
  solver->lemmas = lemmas;
  ccadical_set_learn(solver->cadical, solver, INT_MAX, report_lemma);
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

void solver_limit_time(Solver *solver, double until) { solver->until = until; }

/* Copied at once, because CaDiCaL aborts when asked for a value after anything was added. */
static Status copy_model(Solver *solver) {
  TRY(RESERVE(solver->cnf.arena, solver->values, solver->known_variables + 1));
  solver->values.count = solver->known_variables;
  for (size_t variable = 1; variable <= solver->values.count; variable++)
    solver->values.at[variable] = ccadical_val(solver->cadical, (int)variable) > 0;
  return DIMSAT_OK;
}

static Status solve_within_limits(Solver *solver, Solved *out) {
  size_t assumptions = solver->assumptions.count;
  bool refuted_at_once = solver->assumed_false;
  solver->assumed_false = false;
  solver->assumptions.count = 0;
  *out = SOLVED_UNKNOWN;
  TRY(solver->cnf.status);
  TRY(run_poll(solver->cnf.arena->run));
  if (refuted_at_once) {
    solver_limit_conflicts(solver, NO_CONFLICT_LIMIT);
    *out = SOLVED_UNSAT;
    return DIMSAT_OK;
  }
  TRY(charge_ahead(solver, solver->assumptions.at, assumptions, 0));
  for (size_t i = 0; i < assumptions; i++)
    ccadical_assume(solver->cadical, solver->assumptions.at[i]);
  solver->weighing = (Weighing){0};
  switch (ccadical_solve(solver->cadical)) {
  case CADICAL_SATISFIABLE: *out = SOLVED_SAT; return copy_model(solver);
  case CADICAL_UNSATISFIABLE:
    *out = SOLVED_UNSAT;
    return solver->lemmas.clause ? solver->cnf.status : DIMSAT_OK;
  default: return solver->cnf.status;
  }
}

Status solver_solve(Solver *solver, Solved *out) {
  Status status = solve_within_limits(solver, out);
  solver->until = INFINITY;
  solver->is_late = false;
  return status;
}

Model solver_model(const Solver *solver) {
  return (Model){solver->values.at, solver->values.count};
}
