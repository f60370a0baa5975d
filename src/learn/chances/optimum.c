/* The chances of the best learner, for 0, 1, 2, ... queries in turn. Each number of queries has a
 * best learner of its own, and reuses the positions that the smaller ones have solved. */
#include "base/tuning/learn.h"
#include "learn/chances/bayes.h"
#include "learn/chances/pareto.h"

/* Both searches recurse once for each example and query, and this fits any thread's stack. */
enum { MAX_OPTIMUM_DEPTH = 200 };

typedef struct {
  size_t examples;
  OptimumCriterion criterion;
  Horizon horizon;
} OptimumQuestion;

static Status list_chances(Arena *arena, const OptimumProblem *problem, OptimumQuestion question,
                           Fractions *success) {
  mpq_ptr loss = fraction_new(arena);
  if (!loss) return DIMSAT_NO_MEMORY;
  /* Both give the average, but Bayes' recursion is far quicker where it applies. */
  BayesSearch *bayes = NULL;
  ParetoSearch *pareto = NULL;
  if (question.criterion == ON_AVERAGE && !problem->d_samples)
    TRY(bayes_new(arena, problem, &bayes));
  else
    TRY(pareto_new(arena, problem, &pareto));

  for (size_t queries = 0; !reaches_horizon(success, question.horizon); queries++) {
    if (question.examples + queries > MAX_OPTIMUM_DEPTH)
      return run_fail(arena->run, DIMSAT_TOO_LARGE,
                      "the optimum has a limit of %d examples and queries together",
                      MAX_OPTIMUM_DEPTH);
    run_state(arena->run, "the optimum for %zu queries", queries);
    if (bayes)
      TRY(bayes_loss(bayes, queries, loss));
    else
      TRY(pareto_loss(pareto, question.examples, queries, question.criterion, loss));
    TRY(fractions_push(success, loss));
    fraction_complement(fractions_last(success));
  }
  return DIMSAT_OK;
}

/* Fewer queries can be far harder than enough, and must not hold up an answer that is known. So
 * they get a moment, and a problem of their own, whose game stops with that moment. */
static Status list_for_a_moment(const LearningContext *context, OptimumQuestion question,
                                Fractions *success) {
  Run moment = run_child(context->run, SECONDS_FOR_FEWER_QUERIES);
  Arena arena = arena_open(&moment);
  OptimumProblem problem;
  Status status = optimum_problem_open(&arena, context, question.examples > 0, &problem);
  if (!status) status = list_chances(&arena, &problem, question, success);
  arena_close(&arena);
  bool gave_up =
      status == DIMSAT_TIMEOUT || status == DIMSAT_INTERRUPTED || status == DIMSAT_TOO_LARGE;
  return gave_up ? DIMSAT_OK : status;
}

static Status find_chances(Arena *scratch, const LearningContext *context, OptimumQuestion question,
                           Chances *out) {
  OptimumProblem problem;
  TRY(optimum_problem_open(scratch, context, question.examples > 0, &problem));
  if (!question.horizon.enough) {
    LiveScenarios all;
    TRY(optimum_all_scenarios(scratch, &problem, &all));
    TRY(optimum_is_certain(&problem, all, question.horizon.queries, &out->certain));
  }
  if (out->certain) return list_for_a_moment(context, question, out->success);
  return list_chances(scratch, &problem, question, out->success);
}

Status chances_of_optimum(LearningContext *context, size_t examples, OptimumCriterion criterion,
                          Horizon horizon, Chances *out) {
  *out = (Chances){.success = fractions_new(context->arena, 0), .hardest = NONE};
  if (!out->success) return DIMSAT_NO_MEMORY;
  OptimumQuestion question = {.examples = examples, .criterion = criterion, .horizon = horizon};
  Arena scratch = arena_open(context->run);
  Status status = find_chances(&scratch, context, question, out);
  arena_close(&scratch);
  return status;
}
