/* Of a very large sample a method sees only a random part. That is sound: a size that is refuted on
 * a part is refuted on the whole, and a representation counts only once it agrees with the rest.
 * The part doubles when one fails on the rest. It also doubles when the exact method takes long,
 * because more words make a refutation shorter. */
#include "fitting/narrow.h"

#include "base/random.h"
#include "fitting/method.h"

/* A method at work on a part of the words. */
typedef struct {
  const FittingMethod *method;
  bool exact;
  FittingTask task; /* with its own order of the words */
  size_t seen;      /* how many of the first words the method has */
  Arena arena;      /* for `state` */
  void *state;      /* NULL until its next turn */
  FittingTurn turn;
} MethodAtWork;

static bool sat_is_forced(const Run *run) { return run->settings.engine == DIMSAT_ENGINE_SAT; }

bool fitting_uses_sat(const Run *run, FittingTask task) {
  return !task.fitter->exact || sat_is_forced(run);
}

static bool settled(const FittingProgress *progress, FittingGoal goal) {
  if (progress->lower >= progress->upper) return true;
  return progress->found && (goal == FIND_ANY || goal == FIND_ANY_AT_LIMIT);
}

/* The draft agrees with the words, and becomes the best. */
static void adopt_draft(FittingProgress *progress) {
  assert(progress->draft.size < progress->upper);
  Representation former = progress->best;
  progress->best = progress->draft;
  progress->draft = former;
  progress->upper = progress->best.size;
  progress->found = true;
}

static void close_state(void *context) {
  MethodAtWork *work = context;
  work->state = NULL;
  arena_close(&work->arena);
}

static void shuffle_from(Words words, size_t first) {
  Random random = {0};
  for (size_t i = first; i < words.count; i++)
    labelled_swap(&words.at[i], &words.at[i + random_below(&random, words.count - i)]);
}

static Status work_new(Arena *scratch, FittingTask task, const FittingMethod *method,
                       MethodAtWork **out) {
  MethodAtWork *work = NEW(scratch, MethodAtWork, 1);
  if (!work) return DIMSAT_NO_MEMORY;
  *work = (MethodAtWork){.method = method,
                         .exact = method != task.fitter->heuristic,
                         .task = task,
                         .seen = MIN(task.words.count, task.leading + FITTING_FIRST_WORDS),
                         .arena = arena_open(scratch->run)};
  TRY(words_copy(scratch, task.words, &work->task.words));
  if (work->seen < task.words.count) shuffle_from(work->task.words, task.leading);
  *out = work;
  return arena_defer(scratch, close_state, work);
}

static Status open_state(MethodAtWork *work) {
  FittingTask part = work->task;
  TRY(words_copy(&work->arena, words_slice(work->task.words, 0, work->seen), &part.words));
  work->turn.pace = (Pace){0};
  return work->method->open(&work->arena, part, &work->state);
}

static void see_more(MethodAtWork *work) {
  work->seen = MIN(2 * work->seen, work->task.words.count);
  close_state(work);
}

/* Whether the draft gets an unseen word wrong. Moves such words to be the next ones seen. */
static bool gather_mistakes(MethodAtWork *work, const Representation *draft) {
  Words words = work->task.words;
  size_t next = work->seen;
  for (size_t i = work->seen; i < words.count && next < 2 * work->seen; i++)
    if (!task_agrees(work->task, draft, i)) labelled_swap(&words.at[i], &words.at[next++]);
  return next > work->seen;
}

static bool needs_more_words(const MethodAtWork *work) {
  if (!work->exact || work->seen == work->task.words.count) return false;
  return work->turn.pace.work / FITTING_STEPS_PER_WORD > work->seen;
}

static Status take_turn(MethodAtWork *work, FittingGoal goal, FittingProgress *progress) {
  FittingTurn *turn = &work->turn;
  if (!work->state) TRY(open_state(work));
  turn->arena = progress->arena;
  turn->draft = &progress->draft;
  size_t steps = work->exact ? FITTING_EXACT_TURN : FITTING_HEURISTIC_TURN;
  turn->end = turn->pace.work + (goal == FIND_SMALLEST_BRIEFLY ? FITTING_BRIEF_STEPS : steps);
  while (!turn_over(turn) && !settled(progress, goal)) {
    if (goal == FIND_SMALLEST)
      run_state(turn->arena->run, "size in [%zu, %zu]", progress->lower, progress->upper);
    turn->lower = progress->lower;
    turn->upper = progress->upper;
    turn->found = false;
    TRY(work->method->advance(work->state, turn));
    assert(work->exact || turn->lower == progress->lower);
    progress->lower = turn->lower;
    if (!turn->found) continue;
    if (gather_mistakes(work, turn->draft)) {
      see_more(work);
      return DIMSAT_OK;
    }
    adopt_draft(progress);
  }
  if (needs_more_words(work)) see_more(work);
  return DIMSAT_OK;
}

static Status take_turns(Arena *scratch, FittingTask task, FittingGoal goal,
                         FittingProgress *progress) {
  const Fitter *fitter = task.fitter;
  const FittingMethod *exact_method =
      fitting_uses_sat(scratch->run, task) ? &SAT_SEARCH : fitter->exact;
  bool with_heuristic = fitter->heuristic && !sat_is_forced(scratch->run);
  MethodAtWork *exact;
  MethodAtWork *heuristic = NULL; /* most tasks end before it is needed */
  TRY(work_new(scratch, task, exact_method, &exact));
  while (!settled(progress, goal)) {
    TRY(take_turn(exact, goal, progress));
    if (goal == FIND_SMALLEST_BRIEFLY) break;
    if (settled(progress, goal) || !with_heuristic) continue;
    if (!heuristic) TRY(work_new(scratch, task, fitter->heuristic, &heuristic));
    TRY(take_turn(heuristic, goal, progress));
  }
  return DIMSAT_OK;
}

static Status start_greedily(FittingTask task, FittingProgress *progress) {
  TRY(task_greedy(progress->arena, task, &progress->draft));
  if (progress->draft.size == NONE) {
    progress->lower = NONE;
    progress->upper = NONE;
  } else if (progress->draft.size <= task.limit) {
    adopt_draft(progress);
  }
  return DIMSAT_OK;
}

/* Sets the size that the exact method asks about first. */
static Status choose_first_size(Run *run, FittingTask *task, FittingGoal goal,
                                FittingProgress *progress) {
  size_t first = 0;
  if (task->fitter->size_bound && goal != FIND_ANY_AT_LIMIT)
    TRY(task->fitter->size_bound(run, task, &first));
  /* The formula for the limit admits all the smaller sizes too. */
  bool one_formula = goal == FIND_ANY && sat_is_forced(run);
  if (goal == FIND_ANY_AT_LIMIT || one_formula) first = MAX(first, task->limit);
  progress->lower = MAX(progress->lower, first);
  return DIMSAT_OK;
}

Status fitting_narrow(FittingTask task, FittingGoal goal, FittingProgress *progress) {
  Run *run = progress->arena->run;
  progress->lower = task.fitter->least_size;
  progress->upper = task.limit == NONE ? NONE : task.limit + 1;
  progress->found = false;
  TRY(start_greedily(task, progress));
  if (settled(progress, goal)) return DIMSAT_OK;

  task.limit = progress->upper - 1;
  TRY(choose_first_size(run, &task, goal, progress));
  Arena scratch = arena_open(run);
  Status status = take_turns(&scratch, task, goal, progress);
  arena_close(&scratch);
  return status;
}
