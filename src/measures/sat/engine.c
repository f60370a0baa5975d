/* One solver has the whole formula for a moment. If that is not enough, the assignments to the
 * first examples are the cubes, with a solver for each thread. The clauses that break symmetry
 * compare just those examples first, so all but a few cubes of each orbit are refuted at once. */
#include "measures/sat/engine.h"

#include "base/tuning/sat.h"
#include "measures/narrowing.h"
#include "measures/sat/conquest.h"
#include <math.h>
#include <stdlib.h>

static Status own_solver(Conquest *conquest, Worker *worker, BoundSolver **out) {
  const Analysis *analysis = conquest->analysis;
  *out = worker->state;
  if (*out) return DIMSAT_OK;
  const Measure *measure = analysis->call->result->measure;
  TRY(bound_solver_new(&worker->arena, measure, analysis->cls, conquest->symmetry, out));
  worker->state = *out;
  /* An encoding may put off writing its first sample until a bound needs one. */
  Formula *formula = &(*out)->formula.formula;
  if (!formula->examples) formula->bound(formula, 1);
  return formula->cnf->status;
}

/* ---- The whole formula */

/* The least bound whose answer is not known, or NONE. A bound that held from the start is asked
 * too, for its witness. */
static size_t next_bound(const Result *result, Goal goal) {
  bool at_most = result->measure->cnf->at_most;
  if (!result_meets(result, goal) && at_most) return least_open(result, goal);
  bool lacks_witness = witness_is_empty(&result->witness);
  if (at_most) {
    int64_t upper = value_ceiling(result->upper);
    return lacks_witness && 0 < upper && upper < goal.ceiling ? (size_t)upper : NONE;
  }
  int64_t lower = value_floor(result->lower);
  if (lacks_witness && lower > MAX(goal.floor, 0)) return (size_t)lower;
  return result_meets(result, goal) ? NONE : least_open(result, goal) + 1;
}

static Status climb(Conquest *conquest, double seconds) {
  Analysis *analysis = conquest->analysis;
  const Result *result = analysis->call->result;
  BoundSolver *solver;
  TRY(own_solver(conquest, &conquest->workers[0], &solver));
  double until = clock_seconds() + seconds;
  while (next_bound(result, conquest->goal) != NONE && clock_seconds() < until) {
    size_t bound = next_bound(result, conquest->goal);
    Step question = sat_question(result->measure, bound, conquest->symmetry);
    Status status = bound_solver_decide(solver, analysis, &question, until);
    TRY(sat_record(analysis, question));
    TRY(status);
  }
  return DIMSAT_OK;
}

/* ---- Cubes. Bit i of a cube's number is the value of the i-th variable among the examples. */

/* Lists at most `most` of those variables, and returns how many. */
static size_t cube_variables(const Formula *formula, size_t most, Literal *variables) {
  size_t count = 0;
  for (Example e = 0; e < 2 * formula->cls->points && count < most; e++) {
    Literal variable = abs(formula->examples[e]);
    bool is_new = !count || variable != variables[count - 1];
    if (variable != LITERAL_TRUE && is_new) variables[count++] = variable;
  }
  return count;
}

static size_t cube_depth(const Analysis *analysis) {
  size_t shares = analysis->shard.count ? analysis->shard.count * SAT_CUBE_THREADS_PER_SHARD
                                        : analysis->run->settings.threads;
  size_t depth = SAT_CUBE_SPARE_DEPTH;
  for (size_t rest = shares; rest > 1 && depth < SAT_CUBE_MOST_DEPTH; rest /= 2) depth++;
  return depth;
}

static Status solve_cube(Conquest *conquest, Worker *worker, size_t cube) {
  BoundSolver *solver;
  TRY(own_solver(conquest, worker, &solver));
  Literal variables[SAT_CUBE_MOST_DEPTH];
  size_t depth =
      cube_variables(&solver->formula.formula, cube_depth(conquest->analysis), variables);
  if (cube >> depth) return DIMSAT_OK; /* the formula has fewer variables */
  while (!conquest_is_over(conquest)) {
    for (size_t i = 0; i < depth; i++)
      solver_assume(solver->solver, literal_if(variables[i], cube & word_bit(i)));
    Step question = conquest_question(conquest);
    Status status = bound_solver_ask(solver, &question);
    TRY(conquest_report(conquest, status, question, &solver->found));
    if (question.answer == DIMSAT_VERDICT_FALSE) break;
  }
  return DIMSAT_OK;
}

static Status solve(Arena *scratch, Conquest *conquest) {
  Analysis *analysis = conquest->analysis;
  const Result *result = analysis->call->result;
  const Group *group;
  TRY(analysis_symmetry(analysis, result->measure, &group));
  conquest->symmetry = analysis->call->symmetry;
  TRY(conquest_open(scratch, conquest));
  bool is_shared = analysis->run->settings.threads > 1 || analysis->shard.count;
  if (!is_shared || !result->measure->cnf->splits) return climb(conquest, INFINITY);
  if (!analysis->shard.count) TRY(climb(conquest, SAT_SECONDS_BEFORE_CUBES));
  if (next_bound(result, conquest->goal) == NONE) return DIMSAT_OK;
  return conquer(conquest, word_bit(cube_depth(analysis)));
}

Status narrow_by_sat(Analysis *analysis, Goal goal, Result *result) {
  assert(analysis->call->result == result);
  if (next_bound(result, goal) == NONE) return DIMSAT_OK;
  Arena scratch = arena_open(analysis->run);
  Conquest conquest = {.analysis = analysis, .goal = goal, .solve = solve_cube};
  Status status = solve(&scratch, &conquest);
  arena_close(&scratch);
  return status;
}
