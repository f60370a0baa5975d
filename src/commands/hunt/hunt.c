/* The hunts of dimsat.h: one outcome, handed over as plain data or as a report. */
#include "hunt/hunt.h"

#include "base/tuning/hunt.h"
#include "commands/hunt/groups.h"
#include "commands/hunt/request.h"
#include "commands/report/class_file.h"
#include "commands/report/hunt.h"
#include "commands/report/shard.h"

static bool has_outcome(Status status) { return !status || stopped_early(status); }

static Status run_request(Arena *arena, const HuntRequest *request, HuntOutcome *out) {
  if (request->groups) return hunt_groups(arena, &request->problem, request->groups, out);
  return hunt_run(arena, &request->problem, out);
}

/* ---- As data */

/* A class on the heap, which the caller frees. */
static Status class_of_candidate(Run *run, Candidate candidate, Class **out) {
  Arena owner = arena_open(run);
  Candidate copy;
  Status status = candidate_copy(&owner, candidate, &copy);
  if (!status) status = class_adopt(&owner, &copy.rows, copy.targets, out);
  arena_close(&owner);
  return status;
}

/* The value's text belongs to the class. */
static Status hand_over_best(Run *run, const HuntOutcome *outcome, DimsatHuntOutcome *out) {
  Class *best;
  TRY(class_of_candidate(run, outcome->best, &best));
  out->best_value = arena_print(&best->arena, "%s", outcome->best_value);
  if (out->best_value) {
    out->best = best;
    return DIMSAT_OK;
  }
  dimsat_class_free(best);
  return DIMSAT_NO_MEMORY;
}

static Status hunt_for_data(Arena *arena, const DimsatHunt *hunt, DimsatHuntOutcome *out) {
  HuntRequest request;
  HuntOutcome outcome;
  TRY(hunt_request_parse(arena, hunt, &request));
  Status status = run_request(arena, &request, &outcome);
  if (!has_outcome(status)) return status;
  Class *counterexample = NULL;
  if (outcome.counterexample.targets)
    TRY(class_of_candidate(arena->run, outcome.counterexample, &counterexample));
  *out = (DimsatHuntOutcome){.counterexample = counterexample,
                             .classes = outcome.tally.classes,
                             .exhaustive = outcome.exhaustive,
                             .settled_points = outcome.settled_points,
                             .premise_met = outcome.premise_met};
  if (outcome.best.targets) TRY(hand_over_best(arena->run, &outcome, out));
  return status;
}

Status dimsat_hunt_outcome(Run *run, const DimsatHunt *hunt, DimsatHuntOutcome *out) {
  if (out) *out = (DimsatHuntOutcome){0};
  REQUIRE(run, hunt && out);
  Arena arena = arena_open(run);
  Status status = hunt_for_data(&arena, hunt, out);
  arena_close(&arena);
  return status;
}

/* ---- As a report */

static HuntScope scope_of(const HuntRequest *request, HuntMethod method) {
  const HuntProblem *problem = &request->problem;
  return (HuntScope){.method = method,
                     .points = problem->points,
                     .exact_points = hunt_has_exact_points(problem),
                     .pairs = problem->pairs,
                     .up_to_flips = !problem->claim->changed_by_flips,
                     .invariance = request->invariance,
                     .seed = problem->seed};
}

static json_t *counterexample_data(Report *report, const Claim *claim, const Candidate *found) {
  if (!found->targets) return json_null();
  Class cls = candidate_class(found);
  return class_file_data(report, &cls, claim->text);
}

static void stamp_shard(Report *report, const HuntRequest *request, const HuntOutcome *outcome) {
  const HuntProblem *problem = &request->problem;
  if (outcome->counterexample.targets)
    report_put(report, report_data(report), "rank", json_integer((json_int_t)outcome->rank));
  const char *scope = scope_text(report, scope_of(request, outcome->method));
  shard_stamp(report, (ShardStamp){
                          .command = "hunt",
                          .question = report_text(report, "%s, on %s", problem->claim->text, scope),
                          .split = HUNT_ORDER_VERSION,
                          .index = problem->shard.index,
                          .count = problem->shard.count,
                          .finished = outcome->exhaustive});
}

static void add_outcome(Report *report, const HuntRequest *request, const HuntOutcome *outcome) {
  const HuntProblem *problem = &request->problem;
  HuntSummary summary = {.scope = scope_of(request, outcome->method),
                         .shard = problem->shard,
                         .classes = outcome->tally.classes,
                         .exhaustive = outcome->exhaustive,
                         .settled_points = outcome->settled_points,
                         .has_premise = claim_premise(problem->claim) != NULL,
                         .premise_met = outcome->premise_met};
  if (problem->objective) {
    report_optimum(report, summary, problem->objective, outcome);
    return;
  }
  summary.counterexample = counterexample_data(report, problem->claim, &outcome->counterexample);
  if (request->groups)
    report_groups(report, problem, request->groups, outcome, summary.counterexample);
  else
    report_hunt(report, summary);
  if (problem->shard.count) stamp_shard(report, request, outcome);
}

static Status hunt_for_report(Arena *arena, const DimsatHunt *hunt, bool *found, Report **out) {
  HuntRequest request;
  HuntOutcome outcome;
  TRY(hunt_request_parse(arena, hunt, &request));
  Status status = run_request(arena, &request, &outcome);
  if (!has_outcome(status)) return status;
  Report *report;
  TRY(report_new(arena->run, &report));
  add_outcome(report, &request, &outcome);
  status = report_hand_over(report, status, out);
  *found = *out && outcome.counterexample.targets;
  return status;
}

Status dimsat_hunt(Run *run, const DimsatHunt *hunt, bool *found, Report **out) {
  CLEAR_OUTPUT(out);
  if (found) *found = false;
  REQUIRE(run, hunt && found && out);
  Arena arena = arena_open(run);
  Status status = hunt_for_report(&arena, hunt, found, out);
  arena_close(&arena);
  return status;
}
