/* The calls between two rises of the incumbent make one step. */
#include "measures/sat/conquest.h"

#include "search/splitting.h"

Status conquest_open(Arena *arena, Conquest *conquest) {
  conquest->run = run_child(conquest->analysis->run, 0);
  TRY(workers_new(arena, &conquest->workers));
  for (size_t i = 0; i < conquest->run.settings.threads; i++)
    conquest->workers[i].arena = arena_open(&conquest->run);
  return DIMSAT_OK;
}

Step conquest_question(const Conquest *conquest) {
  const Incumbent *incumbent = &conquest->incumbent;
  return sat_question(incumbent->result->measure, incumbent_best(incumbent) + 1,
                      conquest->symmetry);
}

static Status add_calls(Conquest *conquest, Step question, const Result *found) {
  Incumbent *incumbent = &conquest->incumbent;
  Step *calls = &conquest->calls;
  question.seconds += calls->seconds;
  question.calls += calls->calls;
  question.variables = MAX(question.variables, calls->variables);
  question.clauses = MAX(question.clauses, calls->clauses);
  *calls = question;
  if (question.answer != DIMSAT_VERDICT_TRUE) return DIMSAT_OK;
  size_t value = (size_t)value_floor(found->lower);
  assert(value >= question.bound);
  if (value <= incumbent_best(incumbent)) return DIMSAT_OK;
  TRY(result_adopt(conquest->analysis, incumbent->result, found));
  incumbent->best = value;
  if (conquest_is_over(conquest)) run_halt(&conquest->run);
  *calls = (Step){0};
  return sat_record(conquest->analysis, question);
}

Status conquest_report(Conquest *conquest, Status status, Step question, const Result *found) {
  if (status) question.answer = DIMSAT_VERDICT_OPEN;
  pthread_mutex_lock(&conquest->incumbent.lock);
  Status added = add_calls(conquest, question, found);
  pthread_mutex_unlock(&conquest->incumbent.lock);
  return status ? status : added;
}

/* The numbers are mixed, because those of cubes with much in common follow a pattern. */
static Status solve_cube(void *context, unsigned worker, size_t cube) {
  Conquest *conquest = context;
  if (!shard_takes(conquest->analysis->shard, word_mix(cube))) return DIMSAT_OK;
  return conquest->solve(conquest, &conquest->workers[worker], cube);
}

Status conquer(Conquest *conquest, size_t cubes) {
  Analysis *analysis = conquest->analysis;
  Result *result = analysis->call->result;
  Incumbent *incumbent = &conquest->incumbent;
  incumbent_open_for_witness(incumbent, analysis, conquest->goal, result);
  if (analysis->shard.count) result->split_hash = word_mix(cubes) | 1;
  Status status = pool_each(&conquest->run, cubes, solve_cube, conquest);
  if (status && !stopped_early(status)) return status;
  if (conquest_is_over(conquest)) return DIMSAT_OK;
  if (!status) incumbent_finish(incumbent);
  Step last = conquest->calls;
  last.bound = incumbent_best(incumbent) + 1;
  last.answer = status ? DIMSAT_VERDICT_OPEN : DIMSAT_VERDICT_FALSE;
  TRY(sat_record(analysis, last));
  return status;
}
