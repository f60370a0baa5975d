/* The sphere number. */
#include "measures/consistency/sph.h"

#include "encodings/listed/sphere.h"
#include "measures/analysis.h"
#include "measures/cnf.h"
#include "measures/consistency/outside.h"
#include "measures/consistency/proofs.h"
#include "measures/consistency/twins.h"
#include "measures/incumbent.h"

static const double OVERTIME = 0.4;

static void bound(const Class *cls, Result *result) { outside_bound(cls, 0, result); }

/* Ruling out a size far above the true one is quick, so a search that runs out of time gets a
 * moment more for an upper bound. */
static Status lower_the_upper_bound(Analysis *analysis, double seconds, Result *result) {
  Run *run = analysis->run, overtime = run_overtime(run, seconds);
  analysis->run = &overtime;
  Status status = DIMSAT_OK;
  while (!status && result->upper.numerator > result->lower.numerator + 1) {
    int64_t size =
        result->upper.numerator - (result->upper.numerator - result->lower.numerator) / 8;
    status = outside_quest(analysis, quest_sph, (Goal){size - 1, size}, result);
  }
  analysis->run = run;
  return status && !stopped_early(status) ? status : run_poll(run);
}

static Status narrow_by_search(Analysis *analysis, Goal goal, Result *result) {
  double started = clock_seconds();
  Status status = outside_quest(analysis, quest_sph, goal, result);
  if (status == DIMSAT_TIMEOUT && !analysis->shard.count && result->witness.sample.support)
    status =
        lower_the_upper_bound(analysis, MIN(OVERTIME, (clock_seconds() - started) / 10), result);
  return status;
}

static Status narrow_by_sat(Analysis *analysis, Goal goal, Result *result) {
  Arena scratch = arena_open(analysis->run);
  Incumbent incumbent;
  incumbent_open(&incumbent, analysis, goal, result, &result->witness.sample);
  Status status = incumbent_by_sat(&scratch, &incumbent);
  if (!status) incumbent_finish(&incumbent);
  arena_close(&scratch);
  return status;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  if (outside_settled(analysis, goal, result)) return DIMSAT_OK;
  if (analysis->run->settings.engine == DIMSAT_ENGINE_SAT)
    return narrow_by_sat(analysis, goal, result);
  bool has_twins;
  Status status = twins_narrow(analysis, goal, result, &has_twins);
  if (!status && !has_twins) status = narrow_by_search(analysis, goal, result);
  result->witness.certificate = (Sample){0};
  return status;
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  Result centre = *result;
  centre.witness.certificate = centre.witness.sample;
  return centre.witness.sample.support ? outside_check(scratch, cls, &centre)
                                       : !result->lower.numerator;
}

static const MeasureCnf SPH_CNF = {.encoding = encode_sphere, .decode = decode_sample_witness};

const Measure SPH = {
    .name = "sph",
    .alias = "hollow_star",
    .summary = "sphere number",
    .group = MEASURES_OF_CONSISTENCY,
    .cost = 35,
    .by_default = true,
    .depends_on_h = true,
    .changed_by_constant_points = true,
    .bound = bound,
    .narrow = narrow,
    .shardable = true,
    .legend = {.sample = "centre, which no hypothesis fits", .sample_is_centre = true},
    .check = check,
    .cnf = &SPH_CNF,
    .prove_lower = prove_sph_lower,
    .prove_upper = prove_sph_upper,
};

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
  TRY(analysis_symmetry(analysis, &SPH, &quest.group));
  Status status = quest_sphere_of_size(analysis->run, &quest);
  *found = quest.best == size;
  return *found ? DIMSAT_OK : status;
}
