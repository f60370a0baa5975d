/* Halving gives an upper bound and counting a lower one, which a short search nearly always meets.
 * Where a gap is left, the methods of nctd_turns.c close it. */
#include "measures/teaching/nctd.h"

#include "base/tuning/teaching.h"
#include "measures/targets.h"
#include "measures/teaching/nctd_interval.h"

/* ---- From above. `sets` is room for a method's result. */

static Status record_sets(const NctdInterval *open, const Rows *sets) {
  size_t widest = 0;
  for (size_t c = 0; c < sets->count; c++) {
    size_t breadth = bits_count(rows_at(sets, c), sets->words);
    widest = MAX(widest, breadth);
  }
  return limit_record(open, widest, CLASHES_AVOIDED, sets);
}

static Status try_halving(Arena *scratch, const NctdInterval *open, Rows *sets) {
  const Rows *columns;
  TRY(targets_columns(open->analysis, &columns));
  TRY(clashes_halve(scratch, columns, open->teacher, sets));
  return record_sets(open, sets);
}

static Status try_quartering(Arena *scratch, const NctdInterval *open, Rows *sets) {
  if (open->teacher != TEACHER_OF_ANY_EXAMPLES) return DIMSAT_OK;
  const Rows *columns;
  TRY(targets_columns(open->analysis, &columns));
  TRY(clashes_quarter(scratch, columns, sets));
  return record_sets(open, sets);
}

/* A teaching plan has no clash, so one that has been found already is a start. */
static Status try_teaching_plan(const NctdInterval *open, Rows *sets) {
  bool is_positive = open->teacher == TEACHER_OF_POSITIVE_EXAMPLES;
  const Result *rtd = analysis_result(open->analysis, is_positive ? &PRTD : &RTD);
  TeachingSets plan = rtd->witness.teaching_sets;
  if (!plan.count || value_compare(rtd->upper, open->result->upper) >= 0) return DIMSAT_OK;
  teaching_sets_to_points(plan, sets);
  return limit_record(open, (size_t)rtd->upper.numerator, CLASHES_AVOIDED, sets);
}

/* ---- From below */

static Status raise_by_counting(Arena *scratch, const NctdInterval *open) {
  const Rows *targets = open->targets;
  size_t lower = clash_bound_by_samples(targets->width, targets->count);
  result_raise(open->analysis, open->result, value_of((int64_t)lower));
  if (!limits_remain(open)) return DIMSAT_OK;
  const Neighbours *graph;
  TRY(targets_neighbours(open->analysis, &graph));
  if (open->teacher == TEACHER_OF_POSITIVE_EXAMPLES)
    clash_bound_by_lower_neighbours(targets, graph, &lower);
  else
    TRY(clash_bound_by_edges(scratch, graph, targets->count, &lower));
  result_raise(open->analysis, open->result, value_of((int64_t)lower));
  return DIMSAT_OK;
}

static Status raise_by_orbits(const NctdInterval *open) {
  const Group *group;
  const TargetOrbits *orbits;
  TRY(analysis_target_symmetry(open->analysis, &group));
  TRY(targets_orbits(open->analysis, &orbits));
  if (orbits->count > CLASH_MOST_OPTION_ORBITS) return DIMSAT_OK;
  Clashes clashes = CLASHES_CERTAIN;
  while (limits_remain(open) && clashes == CLASHES_CERTAIN) {
    size_t limit = first_limit(open);
    TRY(clashes_count_orbits(open->analysis->run, open->targets, group, limit, &clashes));
    TRY(limit_record(open, limit, clashes, NULL));
  }
  return DIMSAT_OK;
}

/* ---- Both */

/* A short search at each limit, from below, until one succeeds. */
static Status try_each_limit(const NctdInterval *open, Rows *sets) {
  const Rows *targets = open->targets;
  Run *run = open->analysis->run;
  size_t steps = NCTD_FIRST_STEPS_PER_TARGET * targets->count;
  for (size_t limit = first_limit(open); limit < past_limits(open); limit++) {
    Clashes clashes = CLASHES_UNKNOWN;
    if (targets->count <= NCTD_FEW_TARGETS)
      TRY(clashes_exhaust(run, targets, open->teacher, limit, NCTD_OPERATIONS_PER_STEP * steps,
                          sets, &clashes));
    if (clashes == CLASHES_UNKNOWN)
      TRY(clashes_repair(run, targets, open->teacher, limit, steps, sets, &clashes));
    TRY(limit_record(open, limit, clashes, sets));
  }
  return DIMSAT_OK;
}

Status nctd_search(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  const Rows *targets = &analysis->cls->targets;
  const NctdInterval open = {.analysis = analysis,
                             .result = result,
                             .goal = goal,
                             .targets = targets,
                             .teacher = teacher_of(result->measure)};
  bool are_many = targets->count > NCTD_FEW_TARGETS;
  Rows sets;
  TRY(rows_new(scratch, targets->width, targets->count, &sets));
  if (!result->witness.teaching_sets.count) TRY(try_halving(scratch, &open, &sets));
  if (analysis->run->settings.engine == DIMSAT_ENGINE_SAT) return nctd_by_sat(scratch, &open);
  if (limits_remain(&open)) TRY(try_teaching_plan(&open, &sets));
  if (limits_remain(&open)) TRY(raise_by_counting(scratch, &open));
  if (limits_remain(&open) && are_many) TRY(try_quartering(scratch, &open, &sets));
  TRY(try_each_limit(&open, &sets));
  if (limits_remain(&open) && are_many) TRY(raise_by_orbits(&open));
  return limits_remain(&open) ? nctd_take_turns(scratch, &open) : DIMSAT_OK;
}
