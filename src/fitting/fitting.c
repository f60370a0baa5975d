/* The size of labelled words: narrows its bounds, and checks the representation that was found. */
#include "fitting/fitting.h"

#include "fitting/narrow.h"

/* Hands over the best representation, once it has passed the check. */
static Status keep_best(FittingTask task, const FittingProgress *progress, FittedSize *out) {
  TRY(task_check(progress->arena->run, task, &progress->best, DIMSAT_BUG));
  Representation *best = NEW(progress->arena, Representation, 1);
  if (!best) return DIMSAT_NO_MEMORY;
  *best = progress->best;
  out->smallest = best;
  out->upper = best->size;
  return DIMSAT_OK;
}

static Status find_for_task(Arena *arena, FittingTask task, FittingGoal goal, FittedSize *out) {
  FittingProgress progress = {.arena = arena};
  Status status = fitting_narrow(task, goal, &progress);
  out->lower = progress.lower;
  bool bounds_hold = !status || stopped_early(status);
  if (bounds_hold && progress.found) TRY(keep_best(task, &progress, out));
  return status;
}

static Status find(Arena *arena, const FittingFamily *family, Words words, size_t m,
                   FittingGoal goal, FittedSize *out) {
  *out = (FittedSize){.lower = 0, .upper = NONE};
  Arena scratch = arena_open(arena->run);
  FittingTask task;
  Status status = task_new(&scratch, family, words, m, &task);
  if (!status) status = find_for_task(arena, task, goal, out);
  arena_close(&scratch);
  return status;
}

Status fitting_within(Arena *arena, const FittingFamily *family, Words words, size_t m,
                      const Representation **out) {
  FittedSize size;
  Status status = find(arena, family, words, m, FIND_ANY, &size);
  *out = size.smallest;
  return status;
}

Status fitting_size(Arena *arena, const FittingFamily *family, Words words, FittedSize *out) {
  TRY(find(arena, family, words, NONE, FIND_SMALLEST, out));
  if (out->lower == out->upper) return DIMSAT_OK;
  return run_fail(arena->run, DIMSAT_BUG, "a %s is below its lower bound", family->name);
}

Status fitting_size_briefly(Arena *arena, const FittingFamily *family, Words words,
                            FittedSize *out) {
  return find(arena, family, words, NONE, FIND_SMALLEST_BRIEFLY, out);
}
