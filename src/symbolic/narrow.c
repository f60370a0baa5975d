#include "symbolic/narrow.h"

/* The heuristic gets a quarter of the time, and none at all on an easy task. */
enum { EXACT_STEPS = 3 << 22, HEURISTIC_STEPS = 1 << 22 };

typedef struct {
  const Method *method;
  size_t steps; /* a turn */
  void *search; /* NULL until its first turn */
} Player;

bool narrow_by_sat(const Run *run, const Scheme *scheme) {
  return !scheme->kind->exact || run->settings.engine == DIMSAT_ENGINE_SAT;
}

static bool settled(const Progress *progress, Goal goal) {
  return progress->lower >= progress->upper || (progress->found && goal != SMALLEST);
}

static Status take_turn(Arena *scratch, Task task, Goal goal, Player *player, Progress *progress) {
  if (!player->method || settled(progress, goal)) return DIMSAT_OK;
  if (!player->search) {
    TRY(words_copy(scratch, task.words, false, &task.words));
    TRY(player->method->open(scratch, task, &player->search));
  }
  progress->turn_end = progress->steps + player->steps;
  while (!turn_over(progress) && !settled(progress, goal)) {
    if (goal == SMALLEST)
      run_state(scratch->run, "size in [%zu, %zu]", progress->lower, progress->upper);
    TRY(player->method->advance(player->search, progress));
  }
  return DIMSAT_OK;
}

static Status narrow_in(Arena *scratch, Task task, Goal goal, Progress *progress) {
  const Kind *kind = task.scheme->kind;
  bool sat_alone = scratch->run->settings.engine == DIMSAT_ENGINE_SAT;
  TRY(scheme_greedy(progress->arena, task, &progress->draft));
  if (progress->draft.size == NONE)
    progress->lower = progress->upper = NONE;
  else if (progress->draft.size <= task.limit)
    progress_accept(progress);
  if (settled(progress, goal)) return DIMSAT_OK;
  task.limit = progress->upper - 1;
  size_t lower = 0;
  if (kind->bound && goal != ANY_AT_LIMIT) TRY(kind->bound(scratch->run, &task, &lower));
  if (goal == ANY_AT_LIMIT || (goal == ANY && sat_alone)) lower = MAX(lower, task.limit);
  progress->lower = MAX(progress->lower, lower);
  Player exact = {.method = narrow_by_sat(scratch->run, task.scheme) ? &SAT_SEARCH : kind->exact,
                  .steps = EXACT_STEPS};
  Player heuristic = {.method = sat_alone ? NULL : kind->heuristic, .steps = HEURISTIC_STEPS};
  while (!settled(progress, goal)) {
    TRY(take_turn(scratch, task, goal, &exact, progress));
    TRY(take_turn(scratch, task, goal, &heuristic, progress));
  }
  return DIMSAT_OK;
}

Status narrow(Task task, Goal goal, Progress *progress) {
  progress->lower = task.scheme->kind->least;
  progress->upper = task.limit == NONE ? NONE : task.limit + 1;
  progress->found = false;
  Arena scratch = arena_open(progress->arena->run);
  Status status = narrow_in(&scratch, task, goal, progress);
  arena_close(&scratch);
  return status;
}
