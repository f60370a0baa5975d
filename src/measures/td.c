/* The teaching dimension. Only a target that beats the hardest so far needs a smallest teaching
 * set; for the others any set within that size will do. */
#include "base/pool.h"
#include "measures/table.h"
#include "measures/teaching.h"
#include "measures/widest.h"

typedef struct {
  Teaching teaching;
  Widest widest;
  Sample hardest;
} Job;

static Status teach_leader(void *context, unsigned worker, size_t item) {
  Job *job = context;
  if (widest_reached(&job->widest)) return DIMSAT_OK;
  const Rows *targets = &job->teaching.analysis->cls->targets;
  size_t target = job->teaching.orbits->leaders[item], size;
  Word *points = rows_at(&job->teaching.sets, target);
  Hitter *hitter;
  TRY(teaching_pose(&job->teaching, worker, targets, target, &hitter));
  TRY(hitter_smallest(hitter, job->widest.best, points, &size));
  return widest_offer(&job->widest, rows_at(targets, target), points);
}

static Status keep_every_set(Arena *scratch, Job *job, Result *result) {
  Analysis *analysis = job->teaching.analysis;
  size_t count = analysis->cls->targets.count;
  Lesson hardest = *result->witness.lessons.at;
  size_t *order = NEW(scratch, size_t, count);
  if (!order) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++) order[i] = i ? i - (i <= hardest.target) : hardest.target;
  TRY(lessons_spread(scratch, analysis, &job->teaching.sets));
  bits_copy(rows_at(&job->teaching.sets, hardest.target), hardest.sample.support,
            analysis->cls->words);
  return lessons_keep(analysis, result, order, count, &job->teaching.sets);
}

static Status find_hardest(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  const Rows *targets = &analysis->cls->targets;
  Job job = {0};
  TRY(teaching_open(scratch, analysis, &job.teaching));
  widest_open(&job.widest, analysis, goal, result, &job.hardest);
  Status status = pool_each(analysis->run, job.teaching.orbits->count, teach_leader, &job);
  if (job.hardest.support)
    TRY(lessons_keep_one(analysis, result, rows_fit(targets, job.hardest), job.hardest.support));
  if (status || widest_reached(&job.widest)) return status;
  widest_finish(&job.widest);
  return result_exact(result) && targets->count <= WITNESS_LIMIT
             ? keep_every_set(scratch, &job, result)
             : DIMSAT_OK;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_hardest, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  Lessons lessons = result->witness.lessons;
  size_t hardest = lessons.count ? sample_breadth(lessons.at->sample, cls->words) : 0;
  return (int64_t)hardest == result->lower.numerator &&
         lessons_check(scratch, cls, result, TAUGHT_ALONE);
}

const Measure TD = {.name = "td",
                    .summary = "teaching dimension",
                    .bound = bound_by_examples,
                    .narrow = narrow,
                    .check = check};
