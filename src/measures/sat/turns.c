/* The solver keeps its findings in an analysis of its own, so that it writes nothing that the
 * search reads but one number. They join the search's when that has returned. */
#include "measures/sat/turns.h"

#include "base/random.h"
#include "base/tuning/sat.h"
#include "measures/sat/bound_solver.h"
#include <math.h>

typedef struct {
  NarrowCall *search;
  Run search_run;
  double started;
  _Atomic double due; /* the time of the next turn; INFINITY during one, and after the last */
  _Atomic int64_t lower, upper; /* the solver's */
  atomic_bool has_halted;

  /* The rest belongs to the thread whose turn it is, and is set up by the first. */
  size_t turns;
  double trusted_until; /* the solver has long turns before this time, and short ones after */
  Run run; /* its deadline is for work that cannot be paused, such as writing the formula */
  Analysis *analysis;
  NarrowCall call;
  Arena arena; /* of the formula */
  BoundSolver *solver;
  Step low, high; /* the questions in progress, at the two ends of the interval */
  Status fault;
} SolverTurns;

/* What the two know together. */
static Result joint_bounds(const SolverTurns *turns) {
  int64_t lower = turns->lower, searched_lower = turns->search->lower;
  int64_t upper = turns->upper, searched_upper = turns->search->upper;
  return (Result){.lower = value_of(MAX(lower, searched_lower)),
                  .upper = value_of(MIN(upper, searched_upper))};
}

/* ---- One turn */

/* Goes on with a question, or starts on another if the bound is no longer the same. */
static Status pursue(SolverTurns *turns, Step *question, size_t bound, double until) {
  if (!question->calls || question->bound != bound) {
    TRY(sat_record(turns->analysis, *question));
    *question = sat_question(turns->call.result->measure, bound, turns->call.symmetry);
  }
  TRY(bound_solver_decide(turns->solver, turns->analysis, question, until));
  const Result *result = turns->call.result;
  turns->lower = value_floor(result->lower);
  turns->upper = value_ceiling(result->upper);
  if (!result->measure->cnf->at_most) turns->search->solver_best = (size_t)turns->lower;
  return DIMSAT_OK;
}

/* Works at one end of the interval. Refuting a bound far above the value is often easy, and gives a
 * run that is stopped an upper bound, which the searches have only at their end. */
static Status ask_at_end(SolverTurns *turns, bool is_high, double until) {
  const MeasureCnf *cnf = turns->call.result->measure->cnf;
  Goal goal = turns->search->goal;
  while (clock_seconds() < until) {
    Result joint = joint_bounds(turns);
    if (result_meets(&joint, goal)) break;
    size_t least = least_open(&joint, goal);
    size_t most = most_open(&joint, goal);
    size_t low = cnf->at_most ? least : least + 1;
    size_t high = cnf->at_most ? most - 1 : most - (most - least) / TURN_STRIDE_DIVISOR;
    bool is_still_open = turns->high.calls && low < turns->high.bound && turns->high.bound <= high;
    if (is_still_open) high = turns->high.bound;
    if (is_high && !cnf->lazy && high > low)
      TRY(pursue(turns, &turns->high, high, until));
    else
      TRY(pursue(turns, &turns->low, low, until));
  }
  return DIMSAT_OK;
}

static Status solve_for(SolverTurns *turns, double seconds) {
  if (!turns->solver) {
    turns->call.symmetry = turns->search->symmetry;
    TRY(bound_solver_new(&turns->arena, turns->call.result->measure, turns->analysis->cls,
                         turns->call.symmetry, &turns->solver));
  }
  TRY(ask_at_end(turns, true, clock_seconds() + seconds * TURN_HIGH_SHARE));
  return ask_at_end(turns, false, clock_seconds() + seconds * (1 - TURN_HIGH_SHARE));
}

/* Few targets that differ in few points, as the edges or neighbourhoods of a sparse graph. There a
 * choice has only local effects, which the solver learns once and a search meets again and again.
 */
static bool is_sparse(const Rows *targets) {
  if (targets->count > TURN_SPARSE_TARGETS_PER_POINT * targets->width) return false;
  Random random = {1};
  size_t distances = 0;
  for (size_t c = 0; c < targets->count; c++) {
    const Word *other = rows_at(targets, random_below(&random, targets->count));
    distances += bits_distance(rows_at(targets, c), other, targets->words);
  }
  return (double)distances < TURN_SPARSE_DISTANCE * (double)(targets->count * targets->width);
}

static void set_up(SolverTurns *turns) {
  const Analysis *searched = turns->search->analysis;
  /* Its polls come to take_turn_if_due, and so start no other turn. */
  turns->run = run_child(&turns->search_run, 0);
  turns->run.settings.memory /= TURN_MEMORY_DIVISOR;
  turns->arena = arena_open(&turns->run);
  *turns->analysis = analysis_open(&turns->run, searched->cls);
  Result *result = analysis_result(turns->analysis, turns->search->result->measure);
  turns->call = (NarrowCall){.analysis = turns->analysis, .result = result};
  turns->analysis->call = &turns->call;
  if (is_sparse(&searched->cls->targets))
    turns->trusted_until = clock_seconds() + TURN_SPARSE_TRUST_SECONDS;
  /* Beside cubes, a lazy formula wins as often as it loses. */
  if (turns->run.settings.engine == DIMSAT_ENGINE_SAT && result->measure->cnf->lazy)
    turns->trusted_until = INFINITY;
}

/* The search's time for each second of the solver's. */
static double pause_factor(const SolverTurns *turns, double now) {
  if (now > turns->trusted_until) return TURN_PAUSE;
  return turns->run.settings.threads > 1 ? TURN_TRUSTED_PAUSE_WITH_THREADS : TURN_TRUSTED_PAUSE;
}

/* Refuting a bound far from the value proves little, and so does finding a first witness. */
static bool has_gained(const SolverTurns *turns, Result before) {
  Result after = joint_bounds(turns);
  int64_t lower = after.lower.numerator, upper = after.upper.numerator;
  bool has_raised = lower > before.lower.numerator && lower > turns->search->lower;
  bool has_capped = upper < before.upper.numerator && upper < turns->search->upper;
  if (has_raised && turns->search->lower > 1) return true;
  return has_capped && (double)(upper - lower) <= TURN_PROMISING_GAP * (double)upper;
}

/* Returns when the next is due. */
static double take_turn(SolverTurns *turns, double now) {
  if (!turns->turns++) set_up(turns);
  double elapsed = now - turns->started;
  double seconds = fmin(TURN_MOST_SECONDS, elapsed * TURN_SHARE);
  turns->run.deadline = now + seconds + elapsed * TURN_FORMULA_SHARE;
  turns->run.stop = DIMSAT_OK;
  Result before = joint_bounds(turns);
  Status status = solve_for(turns, seconds);
  if (status) {
    arena_close(&turns->arena);
    turns->solver = NULL;
  }
  if (status == DIMSAT_BUG) turns->fault = status;
  /* Only a formula that took too long is worth another try. */
  if (status && status != DIMSAT_TIMEOUT) return INFINITY;
  double ended = clock_seconds();
  if (has_gained(turns, before)) turns->trusted_until = fmax(turns->trusted_until, now + elapsed);
  return ended + (ended - now) * (status ? TURN_PAUSE : pause_factor(turns, ended));
}

static void take_turn_if_due(void *context, double now) {
  SolverTurns *turns = context;
  double due = turns->due;
  if (now >= due && atomic_compare_exchange_strong(&turns->due, &due, INFINITY))
    turns->due = take_turn(turns, now);
  Result joint = joint_bounds(turns);
  bool has_helped =
      joint.lower.numerator > turns->search->lower || joint.upper.numerator < turns->search->upper;
  if (!has_helped || !result_meets(&joint, turns->search->goal)) return;
  turns->has_halted = true;
  run_halt(&turns->search_run);
}

/* ---- Before and after */

static Status join_findings(SolverTurns *turns, Analysis *analysis, Result *result) {
  TRY(turns->fault);
  const Result *found = turns->call.result;
  Result searched = *result;
  TRY(result_adopt(analysis, result, found));
  if (result->measure->cnf->at_most)
    result_raise(analysis, result, found->lower);
  else
    result_cap(analysis, result, found->upper);
  bool has_helped = value_compare(searched.lower, result->lower) != 0 ||
                    value_compare(searched.upper, result->upper) != 0;
  if (has_helped) result->engines |= ENGINE_SAT;

  TRY(sat_record(turns->analysis, turns->high));
  TRY(sat_record(turns->analysis, turns->low));
  for (size_t i = 0; i < found->steps.count; i++)
    TRY(step_append(analysis->call, found->steps.at[i]));
  return DIMSAT_OK;
}

static double seconds_before_first_turn(const Class *cls) {
  double labels = (double)cls->hypotheses.count * (double)cls->points;
  return fmax(TURN_FIRST_SECONDS, labels * TURN_FORMULA_SECONDS_PER_LABEL / TURN_FORMULA_SHARE);
}

static Status search_with_turns(MeasureSearch *search, Analysis *analysis, Goal goal,
                                Result *result) {
  Run *run = analysis->run;
  Analysis solved;
  SolverTurns turns = {.search = analysis->call,
                       .search_run = run_child(run, 0),
                       .started = clock_seconds(),
                       .upper = INT64_MAX,
                       .analysis = &solved};
  turns.due = turns.started + seconds_before_first_turn(analysis->cls);
  turns.search_run.silent = run->silent;
  turns.search_run.interlude = take_turn_if_due;
  turns.search_run.interlude_context = &turns;

  analysis->run = &turns.search_run;
  analysis->arena.run = &turns.search_run;
  Status status = search(analysis, goal, result);
  analysis->run = run;
  analysis->arena.run = run;
  if (!turns.turns) return status;

  turns.run = run_child(run, 0);
  arena_close(&turns.arena);
  bool has_bounds = !status || stopped_early(status);
  Status joined = has_bounds ? join_findings(&turns, analysis, result) : status;
  analysis_close(&solved);
  TRY(joined);
  if (!turns.has_halted) return status;
  /* A search that is cut off may take back a bound whose witness it has not finished. */
  return result_meets(result, goal) ? DIMSAT_OK : search(analysis, goal, result);
}

Status narrow_in_turns(MeasureSearch *search, Analysis *analysis, Goal goal, Result *result) {
  assert(analysis->call->result == result);
  bool runs_alone = analysis->shard.count || analysis->cls->points < TURN_FEWEST_POINTS;
  if (runs_alone) return search(analysis, goal, result);
  return search_with_turns(search, analysis, goal, result);
}
