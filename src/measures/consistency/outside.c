/* A witness changes only through an incumbent, so it always shows the lower bound. */
#include "measures/consistency/outside.h"

#include "base/tuning/analysis.h"
#include "class/centre.h"
#include "measures/laws/laws.h"

static bool has_witness(const Result *result) { return result->witness.sample.support; }

void outside_bound(const Class *cls, int64_t least, Result *result) {
  /* Each example of a minimal certificate has a point, and a target that only it refutes. */
  int64_t widest = (int64_t)MIN(cls->points, cls->targets.count);
  result->lower = value_of(least);
  result->upper = value_of(class_h_is_everything(cls) ? least : widest);
}

bool outside_settled(const Analysis *analysis, Goal goal, const Result *result) {
  if (class_h_is_everything(analysis->cls)) return true;
  bool lower_matters = value_floor(result->lower) > MAX(goal.floor, 0);
  if (lower_matters && !has_witness(result)) return false;
  return result_meets(result, goal);
}

/* That no certificate is narrower is a search, and the business of a proof. That none of this
 * one's examples can be spared is checked here. It allocates nothing, so it cannot fail for that.
 */
bool outside_check(Arena *scratch, const Class *cls, const Result *result) {
  (void)scratch;
  if (!has_witness(result)) return value_floor(result->lower) <= 1;
  Sample sample = result->witness.sample;
  Sample certificate = result->witness.certificate;
  if (!certificate.support) return false;
  if (class_h_fits(cls, sample)) return false;
  if (!sample_within(certificate, sample, cls->words)) return false;
  if (rows_fit(&cls->targets, certificate) != NONE) return false;
  if (rows_unfit_flip(&cls->targets, certificate) != NONE) return false;
  return (int64_t)sample_breadth(certificate, cls->words) == value_floor(result->lower);
}

Status outside_search(Analysis *analysis, ConsistencySearch *search, Goal goal, Result *result) {
  Incumbent incumbent;
  incumbent_open_for_witness(&incumbent, analysis, goal, result);
  ConsistencyTask task = {.cls = analysis->cls, .incumbent = &incumbent, .shard = analysis->shard};
  TRY(analysis_symmetry(analysis, result->measure, &task.group));
  Status status = search(analysis->run, &task);
  result->split_hash = task.split_hash;
  if (!status) incumbent_finish(&incumbent);
  return status;
}

/* The symmetries of C that keep the row are those of a class with the row as its one target, and C
 * as its other hypotheses. With H there would be three kinds of row, so then none are sought. */
static Status stabiliser_of_row(Arena *scratch, const Class *cls, const Word *row,
                                SymmetryGroup *out) {
  out->group = group_trivial(cls->points);
  bool is_small = cls->points * cls->targets.count < FEWEST_LABELS_FOR_SYMMETRY;
  if (is_small || !class_h_is_c(cls)) return DIMSAT_OK;
  Rows rows;
  TRY(rows_new(scratch, cls->points, 1 + cls->targets.count, &rows));
  bits_copy(rows_at(&rows, 0), row, cls->words);
  bits_copy(rows_at(&rows, 1), cls->targets.bits, cls->targets.count * cls->words);
  Class marked = class_view(&rows, 1, false);
  return symmetry_find(scratch, &marked, SYMMETRY_BASE_SECONDS, out);
}

Status outside_search_within(Analysis *analysis, ConsistencySearch *search, const Word *row,
                             Goal goal, Result *result) {
  Incumbent incumbent;
  incumbent_open_for_witness(&incumbent, analysis, goal, result);
  Arena scratch = arena_open(analysis->run);
  SymmetryGroup symmetry;
  ConsistencyTask task = {
      .cls = analysis->cls, .group = &symmetry.group, .within = row, .incumbent = &incumbent};
  Status status = stabiliser_of_row(&scratch, analysis->cls, row, &symmetry);
  if (!status) status = search(analysis->run, &task);
  arena_close(&scratch);
  if (!status) incumbent_finish(&incumbent);
  return status;
}

Goal outside_goal_above(Goal goal, const Result *result) {
  if (has_witness(result)) goal.floor = MAX(goal.floor, value_floor(result->lower));
  return goal;
}

Status outside_lift(Arena *arena, const AnalysedParts *parts, size_t part, const Witness *witness,
                    bool total, Sample *sample, Sample *certificate) {
  const Class *cls = parts->whole->cls;
  TRY(sample_new(arena, cls->points, sample));
  TRY(sample_new(arena, cls->points, certificate));
  if (total) {
    bits_fill(sample->support, cls->points);
    bits_copy(sample->labels, parts->decomposition.base, cls->words);
  }
  part_lift_sample(&parts->decomposition.parts[part], witness->sample, *sample);
  part_lift_sample(&parts->decomposition.parts[part], outside_certificate(witness), *certificate);
  return DIMSAT_OK;
}

Status outside_offer(Analysis *analysis, Sample sample, Sample certificate, Result *result) {
  Incumbent incumbent;
  incumbent_open_for_witness(&incumbent, analysis, GOAL_EXACT, result);
  if (!result->measure->legend.sample_is_centre)
    return incumbent_offer_certified(&incumbent, sample, certificate);
  assert(sample_within(sample, certificate, analysis->cls->words));
  return incumbent_offer(&incumbent, sample.labels, sample.support);
}

Status outside_inherit(Analysis *analysis, const Result *from, Result *result) {
  if (!has_witness(from)) return DIMSAT_OK;
  return outside_offer(analysis, from->witness.sample, outside_certificate(&from->witness), result);
}

Status outside_make_minimal(Run *run, const Class *cls, Sample sample) {
  for (;;) {
    size_t spare = rows_unfit_flip(&cls->hypotheses, sample);
    if (spare == NONE) return DIMSAT_OK;
    TRY(run_poll(run));
    sample_remove(sample, spare);
  }
}

/* A certificate meets, for each target, the points where that target disagrees with the sample. */
Status find_narrowest_certificate(HittingSolver *hitting, const Class *cls, Sample sample,
                                  size_t enough, Sample certificate, size_t *breadth) {
  hitting_clear(hitting);
  TRY(hitting_add_disagreements(hitting, &cls->targets, sample, NONE));
  TRY(hitting_smallest(hitting, enough, certificate.support, breadth));
  sample_from_row(certificate, sample.labels, certificate.support, cls->words);
  return DIMSAT_OK;
}
