/* The sphere number. */
#include "measures/sph.h"

#include "measures/by_sat.h"
#include "measures/outside.h"
#include "measures/table.h"

static void bound(const Class *cls, Result *result) { outside_bound(cls, 0, result); }

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  if (outside_settled(analysis, goal, result)) return DIMSAT_OK;
  if (analysis->run->settings.engine == DIMSAT_ENGINE_SAT)
    return sph_by_sat(analysis, goal, result);
  Status status = outside_search(analysis, quest_sph, goal, result);
  result->witness.certificate = (Sample){0};
  return status;
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  Result centre = *result;
  centre.witness.certificate = centre.witness.sample;
  return centre.witness.sample.support ? outside_check(scratch, cls, &centre)
                                       : !result->lower.numerator;
}

const Measure SPH = {.name = "sph",
                     .alias = "hollow_star",
                     .summary = "sphere number",
                     .shardable = true,
                     .bound = bound,
                     .narrow = narrow,
                     .check = check};

typedef struct {
  Sample sample;
  size_t words;
} Centre;

static Status keep_centre(void *context, Sample sample, Sample certificate) {
  (void)certificate;
  Centre *centre = context;
  sample_copy(centre->sample, sample, centre->words);
  return DIMSAT_OK;
}

Status sphere_of_size(Analysis *analysis, size_t size, Sample *centre, bool *found) {
  *found = false;
  if (!size || (int64_t)size > analysis_result(analysis, &SPH)->upper.numerator) return DIMSAT_OK;
  TRY(sample_new(&analysis->arena, analysis->cls->points, centre));
  Centre keeper = {*centre, analysis->cls->words};
  Quest quest = {.cls = analysis->cls,
                 .best = size - 1,
                 .ceiling = size,
                 .improve = keep_centre,
                 .context = &keeper};
  TRY(analysis_symmetry(analysis, true, &quest.group));
  Status status = quest_sphere_of_size(analysis->run, &quest);
  *found = quest.best == size;
  return *found ? DIMSAT_OK : status;
}
