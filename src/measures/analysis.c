/* Results and symmetries are made when they are first asked for, and then kept. */
#include "measures/analysis.h"

#include "base/tuning/analysis.h"
#include "measures/laws/laws.h"
#include "measures/sat/driver.h"
#include "measures/steps.h"

Analysis analysis_open(Run *run, const Class *cls) {
  /* Clearing the results would take longer than computing a measure of a tiny class. */
  Analysis analysis;
  memset(&analysis, 0, offsetof(Analysis, results));
  analysis.run = run;
  analysis.cls = cls;
  analysis.arena = arena_open(run);
  return analysis;
}

void analysis_close(Analysis *analysis) { arena_close(&analysis->arena); }

Result *analysis_result(Analysis *analysis, const Measure *measure) {
  for (size_t i = 0; i < analysis->result_count; i++)
    if (analysis->results[i].measure == measure) return &analysis->results[i];
  assert(analysis->result_count < MEASURE_COUNT);
  assert(measure->takes_sparse || !analysis->cls->sparse);
  Result *result = &analysis->results[analysis->result_count++];
  *result = result_without_search(measure, analysis->cls);
  return result;
}

static double approximate(Value value) {
  return (double)value.numerator / (double)value.denominator;
}

static void show_bounds(Analysis *analysis, const Result *result) {
  NarrowCall *call = analysis->call;
  if (call && call->result == result) {
    atomic_store_explicit(&call->lower, value_floor(result->lower), memory_order_relaxed);
    atomic_store_explicit(&call->upper, value_ceiling(result->upper), memory_order_relaxed);
  }
  run_state(analysis->run, "%g <= %s <= %g", approximate(result->lower), result->measure->name,
            approximate(result->upper));
}

static Status check_result(Analysis *analysis, Result *result) {
  const Measure *measure = result->measure;
  Run unlimited = run_overtime(analysis->run, 0);
  unlimited.settings.memory = SIZE_MAX;
  Arena scratch = arena_open(&unlimited);
  bool ordered = value_compare(result->lower, result->upper) <= 0;
  bool sound = ordered && measure->check(&scratch, analysis->cls, result);
  arena_close(&scratch);
  if (sound) return DIMSAT_OK;
  if (scratch.exhausted) {
    /* An unchecked witness is not shown, and bounds do not outlive their witness. */
    *result = result_without_search(measure, analysis->cls);
    return DIMSAT_NO_MEMORY;
  }
  return run_fail(analysis->run, DIMSAT_BUG, "internal error: the witness for %s failed its check",
                  measure->name);
}

static Status narrow_by_own_means(Analysis *analysis, Goal goal, Result *result) {
  const Measure *measure = result->measure;
  if (measure_asks_oracle(measure, analysis->cls)) {
    assert(measure->narrow_unlisted);
    return measure->narrow_unlisted(analysis, goal, result);
  }
  TRY(laws_narrow(analysis, goal, result));
  return narrow_by_engine(analysis, goal, result);
}

static Status narrow_and_record(NarrowCall *call, Goal goal) {
  Result *result = call->result;
  show_bounds(call->analysis, result);
  steps_start(call);
  result->engines |= engine_of(call->analysis, result->measure);
  Status status = narrow_by_own_means(call->analysis, goal, result);
  if (status && !stopped_early(status)) return status;
  Status recorded = steps_finish(call, status);
  return status ? status : recorded;
}

Status analysis_narrow(Analysis *analysis, const Measure *measure, Goal goal) {
  Result *result = analysis_result(analysis, measure);
  NarrowCall call = {.analysis = analysis, .result = result, .goal = goal, .outer = analysis->call};
  analysis->call = &call;
  Status status = narrow_and_record(&call, goal);
  analysis->call = call.outer;
  if (call.outer) call.outer->result->engines |= result->engines;
  if (status && !stopped_early(status)) return status;
  TRY(check_result(analysis, result));
  return status;
}

/* The rows that a symmetry must keep. */
static Class rows_that_matter(const Class *cls, bool keep_h) {
  return class_view(&cls->hypotheses, cls->targets.count, !keep_h);
}

static Status find_symmetry(Arena *arena, const Class *kept, bool flips, double seconds,
                            SymmetryGroup *out) {
  return flips ? symmetry_find(arena, kept, seconds, out)
               : symmetry_find_without_flips(arena, kept, seconds, out);
}

Status measure_symmetry(Arena *arena, const Class *cls, const Measure *measure, double seconds,
                        SymmetryGroup *out) {
  Class kept = rows_that_matter(cls, measure->depends_on_h);
  return find_symmetry(arena, &kept, !measure->changed_by_flips, seconds, out);
}

static Status find_worthwhile_symmetry(Analysis *analysis, bool keep_h, bool flips,
                                       SymmetryGroup *out) {
  Class kept = rows_that_matter(analysis->cls, keep_h);
  size_t labels = kept.hypotheses.count * kept.points;
  out->group = group_trivial(kept.points);
  if (labels < FEWEST_LABELS_FOR_SYMMETRY) return DIMSAT_OK;
  /* Shards must all find the same group, so neither the clock nor memory may cut them short. */
  if (analysis->shard.count) return find_symmetry(&analysis->arena, &kept, flips, 0, out);
  double seconds = SYMMETRY_BASE_SECONDS + (double)labels * SYMMETRY_SECONDS_PER_LABEL;
  Status status = find_symmetry(&analysis->arena, &kept, flips, seconds, out);
  /* The search may well fit in memory that nauty does not. */
  return status == DIMSAT_NO_MEMORY ? run_poll(analysis->run) : status;
}

static Status cached_symmetry(Analysis *analysis, bool keep_h, bool flips, const Group **out) {
  const Class *cls = analysis->cls;
  keep_h = keep_h && cls->hypotheses.count > cls->targets.count;
  SymmetryGroup **cached = &analysis->symmetry[keep_h][flips];
  bool is_new = !*cached;
  if (is_new) {
    SymmetryGroup *symmetry = NEW(&analysis->arena, SymmetryGroup, 1);
    if (!symmetry) return DIMSAT_NO_MEMORY;
    TRY(find_worthwhile_symmetry(analysis, keep_h, flips, symmetry));
    *cached = symmetry;
  }
  *out = &(*cached)->group;
  if (analysis->call && analysis->call->analysis == analysis) analysis->call->symmetry = *cached;
  bool is_a_step = is_new && (*out)->count;
  return is_a_step ? step_record(analysis, (Step){.method = "symmetry"}) : DIMSAT_OK;
}

Status analysis_symmetry(Analysis *analysis, const Measure *measure, const Group **out) {
  return cached_symmetry(analysis, measure->depends_on_h, !measure->changed_by_flips, out);
}

Status analysis_target_symmetry(Analysis *analysis, const Group **out) {
  return cached_symmetry(analysis, false, true, out);
}

void result_raise(Analysis *analysis, Result *result, Value lower) {
  if (value_compare(lower, result->lower) > 0) result->lower = lower;
  show_bounds(analysis, result);
}

void result_cap(Analysis *analysis, Result *result, Value upper) {
  if (value_compare(upper, result->upper) < 0) result->upper = upper;
  show_bounds(analysis, result);
}

Status witness_keep(Analysis *analysis, Sample *part, Sample sample) {
  if (!part->support) TRY(sample_new(&analysis->arena, analysis->cls->points, part));
  sample_copy(*part, sample, analysis->cls->words);
  return DIMSAT_OK;
}
