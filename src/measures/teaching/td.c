/* The teaching dimension. Only a target that beats the hardest so far needs a smallest teaching
 * set; for the others any set within that size will do. */
#include "base/pool.h"
#include "measures/analysis.h"
#include "measures/incumbent.h"
#include "measures/teaching/proofs.h"
#include "measures/teaching/teaching.h"

typedef struct {
  Teaching teaching;
  Incumbent incumbent;
  Sample hardest;
} Job;

static Status teach_leader(void *context, unsigned worker, size_t item) {
  Job *job = context;
  if (incumbent_reached(&job->incumbent)) return DIMSAT_OK;
  const Rows *targets = &job->teaching.analysis->cls->targets;
  size_t target = job->teaching.orbits->leaders[item], size;
  Word *points = rows_at(&job->teaching.sets, target);
  HittingSolver *hitting;
  TRY(teaching_pose(&job->teaching, worker, targets, target, &hitting));
  TRY(hitting_smallest(hitting, job->incumbent.best, points, &size));
  return incumbent_offer(&job->incumbent, rows_at(targets, target), points);
}

static Status keep_every_set(Arena *scratch, Job *job, Result *result) {
  Analysis *analysis = job->teaching.analysis;
  size_t count = analysis->cls->targets.count;
  TeachingSet hardest = *result->witness.teaching_sets.at;
  size_t *order = NEW(scratch, size_t, count);
  if (!order) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++) order[i] = i ? i - (i <= hardest.target) : hardest.target;
  TRY(teaching_sets_spread(scratch, analysis, &job->teaching.sets));
  bits_copy(rows_at(&job->teaching.sets, hardest.target), hardest.sample.support,
            analysis->cls->words);
  return teaching_sets_keep(analysis, result, order, count, &job->teaching.sets);
}

static Status find_hardest(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  const Rows *targets = &analysis->cls->targets;
  Job job = {0};
  TRY(teaching_open(scratch, analysis, &job.teaching));
  incumbent_open(&job.incumbent, analysis, goal, result, &job.hardest);
  Status status = pool_each(analysis->run, job.teaching.orbits->count, teach_leader, &job);
  if (job.hardest.support)
    TRY(teaching_sets_keep_one(analysis, result, rows_fit(targets, job.hardest),
                               job.hardest.support));
  if (status || incumbent_reached(&job.incumbent)) return status;
  incumbent_finish(&job.incumbent);
  return result_exact(result) && targets->count <= WITNESS_LIMIT
             ? keep_every_set(scratch, &job, result)
             : DIMSAT_OK;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_hardest, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  TeachingSets teaching_sets = result->witness.teaching_sets;
  size_t hardest = teaching_sets.count ? sample_breadth(teaching_sets.at->sample, cls->words) : 0;
  return (int64_t)hardest == result->lower.numerator &&
         teaching_sets_check(scratch, cls, result, TAUGHT_ALONE);
}

static const Inequality TD_INEQUALITIES[] = {
    {.lesser = &RTD, .greater = &TD}, {.lesser = &TD, .greater = &XTD}, {0}};

const Measure TD = {
    .name = "td",
    .summary = "teaching dimension",
    .group = MEASURES_OF_TEACHING,
    .cost = 15,
    .inequalities = TD_INEQUALITIES,
    .bound = bound_by_examples,
    .narrow = narrow,
    .legend = {.teaching_sets = "teaching sets, from a hardest target with its smallest",
               .one_teaching_set = "a hardest target, with a smallest teaching set"},
    .check = check,
    .prove_lower = prove_td_lower,
    .prove_upper = prove_td_upper,
};
