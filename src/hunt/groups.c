/* The first turn to find a counterexample halts the others. */
#include "hunt/groups.h"

#include "base/pool.h"
#include "base/tuning/hunt.h"
#include "claims/verdict.h"
#include "hunt/hunt.h"
#include "hunt/sweep.h"
#include <math.h>

/* A sweep has no end of its own, so this is its stated limit in a run that has none. */
enum { SWEEP_SECONDS = 60 };

typedef struct {
  Hunt hunt;
  HuntGroups *groups;
  Run run;
  pthread_mutex_t lock; /* for the hunt */
} GroupTurns;

static Status record_turn(GroupTurns *turns, const HuntOutcome *outcome) {
  HuntOutcome *total = &turns->hunt.outcome;
  total->tally.classes += outcome->tally.classes;
  if (outcome->premise_met == DIMSAT_VERDICT_TRUE || outcome->exhaustive)
    total->premise_met = verdict_or(total->premise_met, outcome->premise_met);
  if (!outcome->counterexample.targets || hunt_has_found(&turns->hunt)) return DIMSAT_OK;
  TRY(hunt_keep(&turns->hunt, outcome->counterexample));
  run_halt(&turns->run);
  return DIMSAT_OK;
}

static Status take_turn(void *context, unsigned worker, size_t index) {
  (void)worker;
  GroupTurns *turns = context;
  HuntGroup *group = &turns->groups->list.at[index];
  if (group->settled || group->given_up) return DIMSAT_OK;
  run_state(turns->hunt.arena->run, "group %zu, turn %zu", index + 1, group->turns + 1);
  double seconds = GROUP_FIRST_SECONDS * pow(GROUP_TURN_GROWTH, (double)group->turns++);
  Run run = run_child(&turns->run, seconds);
  run.settings.threads = 1;
  run.settings.seconds = seconds;
  HuntProblem problem = turns->hunt.problem;
  problem.points = group_points(&group->group);
  problem.invariance = group->group;

  Arena arena = arena_open(&run);
  HuntOutcome outcome;
  Status status = hunt_run(&arena, &problem, &outcome);
  pthread_mutex_lock(&turns->lock);
  Status recorded = record_turn(turns, &outcome);
  pthread_mutex_unlock(&turns->lock);
  arena_close(&arena);
  TRY(recorded);

  bool endless = turns->hunt.arena->run->settings.seconds <= 0;
  bool has_walked = outcome.method == HUNT_BY_LOCAL_SEARCH && group->turns >= GROUP_LOCAL_TURNS;
  group->settled = outcome.exhaustive && !outcome.counterexample.targets;
  group->given_up = status == DIMSAT_UNDECIDED || (endless && has_walked);
  bool only_turn_is_over = status == DIMSAT_TIMEOUT || status == DIMSAT_UNDECIDED;
  return only_turn_is_over ? DIMSAT_OK : status;
}

static Status take_rounds(GroupTurns *turns) {
  HuntGroups *groups = turns->groups;
  GroupMaker maker = group_maker_open(turns->hunt.arena, &turns->hunt.problem);
  for (;;) {
    size_t wanted = MAX(SWEEP_FIRST_GROUPS, groups->list.count * SWEEP_GROWTH);
    if (groups->sweeps) TRY(group_maker_extend(&maker, &turns->run, wanted, groups));
    size_t settled = 0;
    size_t given_up = 0;
    for (size_t i = 0; i < groups->list.count; i++) {
      settled += groups->list.at[i].settled;
      given_up += groups->list.at[i].given_up;
    }
    if (settled == groups->list.count && !groups->sweeps) return DIMSAT_OK;
    if (settled + given_up == groups->list.count)
      return run_fail(&turns->run, DIMSAT_UNDECIDED,
                      "undecided: %zu groups are settled, and %zu are out of reach", settled,
                      given_up);
    TRY(pool_each(&turns->run, groups->list.count, take_turn, turns));
    TRY(run_poll(&turns->run));
  }
}

Status hunt_groups(Arena *arena, const HuntProblem *problem, HuntGroups *groups, HuntOutcome *out) {
  Run *run = arena->run;
  bool endless = groups->sweeps && run->settings.seconds <= 0;
  if (endless) run_note(run, "sweeping for %d s; --time sets another limit", SWEEP_SECONDS);
  GroupTurns turns = {.hunt = {.arena = arena, .problem = *problem},
                      .groups = groups,
                      .run = run_child(run, endless ? SWEEP_SECONDS : 0),
                      .lock = PTHREAD_MUTEX_INITIALIZER};
  turns.hunt.outcome.premise_met = verdict_of(!claim_premise(problem->claim));
  Status status = take_rounds(&turns);
  if (hunt_has_found(&turns.hunt) && stopped_early(status)) status = DIMSAT_OK;
  *out = turns.hunt.outcome;
  out->method = HUNT_BY_INVARIANT_CLASSES;
  out->exhaustive = !status;
  if (!out->exhaustive) out->premise_met = verdict_or(out->premise_met, DIMSAT_VERDICT_OPEN);
  return status == DIMSAT_TIMEOUT ? run_fail(run, status, "out of time") : status;
}
