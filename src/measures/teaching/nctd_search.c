/* Halving gives an upper bound and counting a lower one, which a short search nearly always meets.
 * Where a gap is left, four methods take turns with growing effort: counting with weights,
 * exhaustive search and the SAT solver from below, and local search from above. Each is sound on
 * its own, so the order only decides the speed. */
#include "measures/teaching/nctd.h"

#include "base/tuning/teaching.h"
#include "measures/cnf.h"
#include "measures/targets.h"
#include "measures/teaching/clash.h"
#include "measures/teaching/teaching_sets.h"
#include "sat/solver.h"
#include <limits.h>

enum { UNLIMITED_CONFLICTS = -1 };

typedef struct {
  Analysis *analysis;
  Result *result;
  Goal goal;
  Arena *arena;
  Run *run;
  const Rows *targets;
  TeacherKind teacher;
  Rows points; /* by target: those that the last method gave it */

  /* Made when the solver is first needed. */
  Solver *solver;
  Formula formula;
  Sample decoded;
} NctdSearch;

/* The limits on the breadth that are still worth trying run from the first to before the second. */
static size_t first_limit(const NctdSearch *search) {
  return least_open(search->result, search->goal);
}
static size_t past_limits(const NctdSearch *search) {
  return most_open(search->result, search->goal);
}
static bool is_open(const NctdSearch *search) { return first_limit(search) < past_limits(search); }

static void raise_to(NctdSearch *search, size_t lower) {
  result_raise(search->analysis, search->result, value_of((int64_t)lower));
}

static Status record(NctdSearch *search, size_t limit, Clashes clashes) {
  if (clashes == CLASHES_CERTAIN) raise_to(search, limit + 1);
  if (clashes != CLASHES_AVOIDED) return DIMSAT_OK;
  assert((int64_t)limit <= search->result->upper.numerator);
  TRY(teaching_sets_keep_all(search->analysis, search->result, NULL, &search->points));
  result_cap(search->analysis, search->result, value_of((int64_t)limit));
  return DIMSAT_OK;
}

/* ---- Bounds without search */

static Status try_halving(NctdSearch *search) {
  const Rows *columns;
  Rows *points = &search->points;
  TRY(targets_columns(search->analysis, &columns));
  TRY(clashes_halve(search->arena, columns, search->teacher, points));
  size_t widest = 0;
  for (size_t c = 0; c < points->count; c++) {
    size_t breadth = bits_count(rows_at(points, c), points->words);
    widest = MAX(widest, breadth);
  }
  if ((int64_t)widest > search->result->upper.numerator) return DIMSAT_OK;
  return record(search, widest, CLASHES_AVOIDED);
}

/* A teaching plan has no clash, so one that has been found already is a start. */
static Status try_teaching_plan(NctdSearch *search) {
  bool is_positive = search->teacher == TEACHER_OF_POSITIVE_EXAMPLES;
  const Result *rtd = analysis_result(search->analysis, is_positive ? &PRTD : &RTD);
  TeachingSets plan = rtd->witness.teaching_sets;
  if (!plan.count || value_compare(rtd->upper, search->result->upper) >= 0) return DIMSAT_OK;
  teaching_sets_to_points(plan, &search->points);
  return record(search, (size_t)rtd->upper.numerator, CLASHES_AVOIDED);
}

static Status raise_by_edges(NctdSearch *search) {
  const Neighbours *graph;
  size_t lower;
  TRY(targets_neighbours(search->analysis, &graph));
  if (search->teacher == TEACHER_OF_POSITIVE_EXAMPLES)
    clash_bound_by_lower_neighbours(search->targets, graph, &lower);
  else
    TRY(clash_bound_by_edges(search->arena, graph, search->targets->count, &lower));
  raise_to(search, lower);
  return DIMSAT_OK;
}

/* ---- The methods that take turns */

/* Raises the lower bound for as long as this many rounds are enough. */
static Status try_weights(NctdSearch *search, size_t rounds) {
  while (is_open(search)) {
    size_t limit = first_limit(search);
    Clashes clashes;
    TRY(clashes_weigh(search->run, search->targets, search->teacher, limit, rounds, NULL,
                      &clashes));
    if (clashes == CLASHES_UNKNOWN) break;
    TRY(record(search, limit, clashes));
  }
  return DIMSAT_OK;
}

static Status try_exhaustively(NctdSearch *search, size_t limit, size_t steps) {
  size_t effort = NCTD_OPERATIONS_PER_STEP * steps;
  Clashes clashes;
  TRY(clashes_exhaust(search->run, search->targets, search->teacher, limit, effort, &search->points,
                      &clashes));
  return record(search, limit, clashes);
}

static Status try_locally(NctdSearch *search, size_t limit, size_t steps) {
  Clashes clashes;
  TRY(clashes_repair(search->run, search->targets, search->teacher, limit, steps, &search->points,
                     &clashes));
  return record(search, limit, clashes);
}

static Status start_solver(NctdSearch *search) {
  const Class *cls = search->analysis->cls;
  const Measure *measure = search->result->measure;
  const Group *symmetry;
  TRY(analysis_symmetry(search->analysis, measure, &symmetry));
  TRY(sample_new(search->arena, cls->points, &search->decoded));
  TRY(solver_new(search->arena, &search->solver));
  return measure->cnf->encoding(solver_cnf(search->solver), cls, symmetry, &search->formula);
}

static Status try_by_sat(NctdSearch *search, size_t limit, int conflicts) {
  if (!search->solver) TRY(start_solver(search));
  solver_assume(search->solver, search->formula.bound(&search->formula, limit));
  if (conflicts != UNLIMITED_CONFLICTS) solver_limit_conflicts(search->solver, conflicts);
  Solved solved;
  TRY(solver_solve(search->solver, &solved));
  if (solved == SOLVED_UNKNOWN) return DIMSAT_OK;
  if (solved != SOLVED_SAT) return record(search, limit, CLASHES_CERTAIN);
  for (size_t c = 0; c < search->points.count; c++) {
    formula_decode(&search->formula, solver_model(search->solver), c, search->decoded);
    bits_copy(rows_at(&search->points, c), search->decoded.support, search->points.words);
  }
  return record(search, limit, CLASHES_AVOIDED);
}

static bool formula_is_affordable(const Rows *targets) {
  double pairs = (double)targets->count * (double)targets->count / 2;
  return pairs * (double)targets->width < NCTD_MOST_LITERALS;
}

/* A short search at each limit, from below, until one succeeds. */
static Status try_each_limit(NctdSearch *search, size_t steps) {
  for (size_t limit = first_limit(search); limit < past_limits(search); limit++) {
    if (search->targets->count <= NCTD_FEW_TARGETS) TRY(try_exhaustively(search, limit, steps));
    bool undecided = first_limit(search) <= limit && limit < past_limits(search);
    if (undecided) TRY(try_locally(search, limit, steps));
  }
  return DIMSAT_OK;
}

static Status take_turns(NctdSearch *search) {
  size_t targets = search->targets->count;
  size_t steps = NCTD_FIRST_STEPS_PER_TARGET * targets;
  TRY(try_each_limit(search, steps));
  for (size_t turn = 0; is_open(search); turn++) {
    steps = MIN(2 * steps, (size_t)INT_MAX);
    if (turn < NCTD_WEIGHING_TURNS) TRY(try_weights(search, steps / targets));
    if (is_open(search)) TRY(try_exhaustively(search, first_limit(search), steps));
    if (is_open(search)) TRY(try_locally(search, past_limits(search) - 1, steps));
    if (turn < NCTD_TURNS_BEFORE_SAT || !formula_is_affordable(search->targets)) continue;
    int conflicts = (int)(steps / NCTD_STEPS_PER_CONFLICT);
    if (is_open(search)) TRY(try_by_sat(search, first_limit(search), conflicts));
  }
  return DIMSAT_OK;
}

Status nctd_search(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  const Rows *targets = &analysis->cls->targets;
  NctdSearch search = {.analysis = analysis,
                       .result = result,
                       .goal = goal,
                       .arena = scratch,
                       .run = analysis->run,
                       .targets = targets,
                       .teacher = teacher_of(result->measure)};
  TRY(rows_new(scratch, targets->width, targets->count, &search.points));
  if (!result->witness.teaching_sets.count) TRY(try_halving(&search));
  if (analysis->run->settings.engine == DIMSAT_ENGINE_SAT)
    while (is_open(&search)) TRY(try_by_sat(&search, first_limit(&search), UNLIMITED_CONFLICTS));
  if (is_open(&search)) raise_to(&search, clash_bound_by_samples(targets->width, targets->count));
  if (is_open(&search)) TRY(try_teaching_plan(&search));
  if (is_open(&search)) TRY(raise_by_edges(&search));
  return is_open(&search) ? take_turns(&search) : DIMSAT_OK;
}
