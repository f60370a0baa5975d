/* The census is listed for one number of targets at a time, and that list is cut into batches. */
#include "hunt/survey.h"

#include "base/pool.h"
#include "base/tuning/hunt.h"
#include "hunt/examiner.h"

struct Survey {
  Run *run;
  const SurveyProblem *problem;
  ClassCensus *census;
  Examiner *examiners; /* by worker */

  size_t targets; /* of the classes in `list` */
  SmallClasses list;
  size_t surveyed; /* how many of them have been in a batch */

  SurveyEntry batch[SURVEY_BATCH]; /* `labelled` is 0 where the condition fails */
  size_t batch_size, handed_out;
};

CensusKind survey_kind(const SurveyProblem *problem) {
  bool changed_by_flips = problem->condition->changed_by_flips;
  for (size_t i = 0; i < problem->measures.count; i++)
    changed_by_flips |= problem->measures.at[i]->changed_by_flips;
  return (CensusKind){
      .points = problem->points, .pairs = problem->pairs, .up_to_flips = !changed_by_flips};
}

Status survey_new(Arena *arena, const SurveyProblem *problem, Survey **out) {
  size_t measures = problem->measures.count;
  Survey *survey = NEW(arena, Survey, 1);
  Value *values = NEW(arena, Value, SURVEY_BATCH * measures);
  if (!survey || !values) return DIMSAT_NO_MEMORY;
  survey->run = arena->run;
  survey->problem = problem;
  for (size_t i = 0; i < SURVEY_BATCH; i++) survey->batch[i].values = values + i * measures;
  *out = survey;
  TRY(examiners_new(arena, arena->run, problem->condition, &survey->examiners));
  return census_new(arena, survey_kind(problem), &survey->census);
}

static Status compute_values(Analysis *analysis, const MeasureList *measures, Value *values) {
  for (size_t i = 0; i < measures->count; i++) {
    TRY(analysis_narrow(analysis, measures->at[i], GOAL_EXACT));
    const Result *result = analysis_result(analysis, measures->at[i]);
    assert(result_exact(result));
    values[i] = result->lower;
  }
  return DIMSAT_OK;
}

static Status fill_entry(const Survey *survey, Examiner *examiner, SurveyEntry *entry) {
  const SurveyProblem *problem = survey->problem;
  Word room[CENSUS_ROWS];
  Candidate candidate = small_class_rows(entry->cls, problem->points, room);
  DimsatVerdict verdict;
  TRY(examine(examiner, candidate, &verdict, NULL));
  if (verdict_is_open(verdict))
    return run_fail(survey->run, DIMSAT_UNDECIDED,
                    "undecided: on some class the condition's sides are too close to tell apart");
  entry->labelled = 0;
  if (verdict == DIMSAT_VERDICT_FALSE) return DIMSAT_OK;

  entry->labelled = census_orbit_size(survey->census, entry->cls);
  Class cls = candidate_class(&candidate);
  Analysis analysis = analysis_open(&examiner->run, &cls);
  Status status = compute_values(&analysis, &problem->measures, entry->values);
  analysis_close(&analysis);
  return status;
}

static size_t next_batch_size(const Survey *survey) {
  return MIN(SURVEY_BATCH, survey->list.count - survey->surveyed);
}

static Status fill_chunk(void *context, unsigned worker, size_t chunk) {
  Survey *survey = context;
  size_t start = chunk * ENUMERATION_CHUNK;
  size_t end = MIN(start + ENUMERATION_CHUNK, next_batch_size(survey));
  for (size_t i = start; i < end; i++) {
    survey->batch[i].cls = survey->list.at[survey->surveyed + i];
    TRY(fill_entry(survey, &survey->examiners[worker], &survey->batch[i]));
  }
  return DIMSAT_OK;
}

static Status list_next_size(Survey *survey) {
  survey->list.count = 0;
  survey->surveyed = 0;
  Status status = census_list(survey->census, survey->targets + 1, &survey->list);
  if (status)
    survey->list.count = 0;
  else
    survey->targets++;
  return status;
}

/* The batch is empty after the last class. */
static Status fill_batch(Survey *survey) {
  survey->batch_size = 0;
  survey->handed_out = 0;
  bool has_larger_classes = survey->targets < word_bit(survey->problem->points);
  if (!next_batch_size(survey) && has_larger_classes) TRY(list_next_size(survey));
  run_state(survey->run, "listing the classes with %zu targets", survey->targets);
  size_t size = next_batch_size(survey);
  size_t chunks = (size + ENUMERATION_CHUNK - 1) / ENUMERATION_CHUNK;
  TRY(pool_each(survey->run, chunks, fill_chunk, survey));
  survey->batch_size = size;
  survey->surveyed += size;
  return DIMSAT_OK;
}

Status survey_next(Survey *survey, const SurveyEntry **out) {
  *out = NULL;
  while (!*out) {
    if (survey->handed_out == survey->batch_size) TRY(fill_batch(survey));
    if (!survey->batch_size) return DIMSAT_OK;
    const SurveyEntry *entry = &survey->batch[survey->handed_out++];
    if (entry->labelled) *out = entry;
  }
  return DIMSAT_OK;
}
