#include "measures/measure.h"

#include "base/spelling.h"
#include <stdlib.h>

/* Below this many labels a search is over before its symmetry would be found. */
enum { FEWEST_LABELS_FOR_SYMMETRY = 200 };

Status measure_find(Run *run, const char *name, const Measure **out) {
  Spelling spelling = {.typed = name};
  for (const Measure *const *row = MEASURES; (*out = *row); row++) {
    if (!strcmp(name, (*row)->name) || ((*row)->alias && !strcmp(name, (*row)->alias)))
      return DIMSAT_OK;
    spelling_offer(&spelling, (*row)->name);
    if ((*row)->alias) spelling_offer(&spelling, (*row)->alias);
  }
  return run_fail(run, DIMSAT_INVALID, "unknown measure \"%s\"%s", name, spelling.hint);
}

bool dimsat_measure_info(size_t index, const char **name, const char **summary) {
  for (size_t i = 0; i <= index; i++)
    if (!MEASURES[i]) return false;
  *name = MEASURES[index]->name;
  *summary = MEASURES[index]->summary;
  return true;
}

Analysis analysis_open(Run *run, const Class *cls) {
  return (Analysis){.run = run, .cls = cls, .arena = arena_open(run)};
}

void analysis_close(Analysis *analysis) { arena_close(&analysis->arena); }

Status dimsat_analysis_new(Run *run, const Class *cls, Analysis **out) {
  *out = malloc(sizeof **out);
  if (!*out) return run_no_memory(run);
  **out = analysis_open(run, cls);
  return DIMSAT_OK;
}

void dimsat_analysis_free(Analysis *analysis) {
  if (analysis) analysis_close(analysis);
  free(analysis);
}

Result *analysis_result(Analysis *analysis, const Measure *measure) {
  Result *result = analysis->results;
  while (result->measure && result->measure != measure) result++;
  if (!result->measure) {
    *result = (Result){.measure = measure, .lower = value_of(0), .upper = value_of(0)};
    measure->bound(analysis->cls, result);
  }
  return result;
}

static void show_bounds(Analysis *analysis, const Result *result) {
  run_state(analysis->run, "%g <= %s <= %g",
            (double)result->lower.numerator / (double)result->lower.denominator,
            result->measure->name,
            (double)result->upper.numerator / (double)result->upper.denominator);
}

static Status check_result(Analysis *analysis, Result *result) {
  Run unlimited = run_overtime(analysis->run, 0);
  Arena scratch = arena_open(&unlimited);
  bool sound = value_compare(result->lower, result->upper) <= 0 &&
               result->measure->check(&scratch, analysis->cls, result);
  arena_close(&scratch);
  if (!sound && scratch.exhausted) {
    result->witness = (Witness){0}; /* unchecked, so not shown */
    return DIMSAT_NO_MEMORY;
  }
  return sound ? DIMSAT_OK
               : run_fail(analysis->run, DIMSAT_BUG,
                          "internal error: the witness for %s failed its check",
                          result->measure->name);
}

Status analysis_narrow(Analysis *analysis, const Measure *measure, Goal goal) {
  Result *result = analysis_result(analysis, measure);
  show_bounds(analysis, result);
  Status status = measure->narrow(analysis, goal, result);
  if (status && !stopped_early(status)) return status;
  TRY(check_result(analysis, result));
  return status;
}

Status dimsat_measure(Analysis *analysis, const char *name, DimsatBounds *bounds) {
  const Measure *measure;
  TRY(measure_find(analysis->run, name, &measure));
  Status status = analysis_narrow(analysis, measure, GOAL_EXACT);
  const Result *result = analysis_result(analysis, measure);
  if (!status || stopped_early(status))
    *bounds = (DimsatBounds){result->lower, result->upper, result_exact(result)};
  return status;
}

Status analysis_symmetry(Analysis *analysis, bool with_hypotheses, const Group **out) {
  const Class *cls = analysis->cls;
  with_hypotheses = with_hypotheses && cls->hypotheses.count > cls->targets.count;
  if (!analysis->symmetry[with_hypotheses]) {
    Symmetry *symmetry = NEW(&analysis->arena, Symmetry, 1);
    if (!symmetry) return DIMSAT_NO_MEMORY;
    symmetry->group = group_trivial(cls->points);
    Class kept = class_view(&cls->hypotheses, cls->targets.count, !with_hypotheses);
    size_t labels = kept.hypotheses.count * cls->points;
    /* Shards must all find the same group, so no clock may cut them short. */
    double seconds = analysis->shard.count ? 0 : 1 + (double)labels * 2e-7;
    Status status = labels < FEWEST_LABELS_FOR_SYMMETRY
                        ? DIMSAT_OK
                        : symmetry_find(&analysis->arena, &kept, seconds, symmetry);
    /* The search may well fit in memory that nauty does not. */
    if (status == DIMSAT_NO_MEMORY && !analysis->shard.count) status = run_poll(analysis->run);
    TRY(status);
    analysis->symmetry[with_hypotheses] = symmetry;
  }
  *out = &analysis->symmetry[with_hypotheses]->group;
  return DIMSAT_OK;
}

int value_compare(Value a, Value b) {
  int64_t left = a.numerator * b.denominator, right = b.numerator * a.denominator;
  return (left > right) - (left < right);
}

bool result_exact(const Result *result) { return !value_compare(result->lower, result->upper); }

bool result_meets(const Result *result, Goal goal) {
  Value lower = result->lower, upper = result->upper;
  return result_exact(result) || lower.numerator / lower.denominator >= goal.ceiling ||
         (upper.numerator + upper.denominator - 1) / upper.denominator <= goal.floor;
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
