/* Of a very large sample a method sees only a random part, since what refutes a size there refutes
 * it for all. The part doubles when a representation found for it fails on the rest. It also
 * doubles when the exact method takes long, because more words make a refutation shorter. */
#include "fitting/narrow.h"

#include "base/random.h"

/* The heuristic gets a quarter of the time, and none at all on an easy task. */
enum { EXACT_STEPS = 3 << 22, HEURISTIC_STEPS = 1 << 22 };
enum { FIRST_WORDS = 1024, PATIENCE_PER_WORD = 1 << 16 };

typedef struct {
  const Method *method;
  bool exact;
  Task task;    /* with its own order of the words */
  size_t seen;  /* how many of them the method has */
  Arena arena;  /* for the search */
  void *search; /* NULL until its next turn */
  Turn turn;
} Player;

bool narrow_by_sat(const Run *run, const Scheme *scheme) {
  return !scheme->kind->exact || run->settings.engine == DIMSAT_ENGINE_SAT;
}

static bool settled(const Progress *progress, Goal goal) {
  return progress->lower >= progress->upper || (progress->found && goal != SMALLEST);
}

/* The draft agrees with the words, and becomes the best. */
static void adopt(Progress *progress) {
  Form former = progress->best;
  progress->best = progress->draft;
  progress->draft = former;
  progress->upper = progress->best.size;
  progress->found = true;
}

static void close_player(void *player) { arena_close(&((Player *)player)->arena); }

static Status player_new(Arena *scratch, Task task, const Method *method, bool exact,
                         Player **out) {
  Player *player = *out = NEW(scratch, Player, 1);
  if (!player) return DIMSAT_NO_MEMORY;
  *player =
      (Player){.method = method, .exact = exact, .task = task, .arena = arena_open(scratch->run)};
  player->seen = MIN(task.words.count, task.leading + FIRST_WORDS);
  TRY(words_copy(scratch, task.words, false, &player->task.words));
  Labelled *words = player->task.words.at;
  Random random = {0};
  for (size_t i = task.leading; i < task.words.count && player->seen < task.words.count; i++)
    labelled_swap(&words[i], &words[i + random_below(&random, task.words.count - i)]);
  return arena_defer(scratch, close_player, player);
}

static void see_more(Player *player) {
  player->seen = MIN(2 * player->seen, player->task.words.count);
  player->search = NULL;
  arena_close(&player->arena);
}

static Status open_search(Player *player) {
  Task part = player->task;
  part.words.count = player->seen;
  player->turn.steps = player->turn.next_poll = 0;
  TRY(words_copy(&player->arena, part.words, false, &part.words));
  return player->method->open(&player->arena, part, &player->search);
}

/* Moves the unseen words that the form gets wrong to be the next ones seen. */
static bool gather_mistakes(Player *player, const Form *form) {
  size_t next = player->seen;
  for (size_t i = next; i < player->task.words.count && next < 2 * player->seen; i++)
    if (!task_agrees(player->task, form, i))
      labelled_swap(&player->task.words.at[i], &player->task.words.at[next++]);
  return next > player->seen;
}

static Status take_turn(Player *player, Goal goal, Progress *progress) {
  Turn *turn = &player->turn;
  if (!player->search) TRY(open_search(player));
  turn->arena = progress->arena;
  turn->form = &progress->draft;
  turn->end = turn->steps + (player->exact ? EXACT_STEPS : HEURISTIC_STEPS);
  while (!turn_over(turn) && !settled(progress, goal)) {
    if (goal == SMALLEST)
      run_state(turn->arena->run, "size in [%zu, %zu]", progress->lower, progress->upper);
    turn->lower = progress->lower;
    turn->upper = progress->upper;
    turn->found = false;
    TRY(player->method->advance(player->search, turn));
    progress->lower = turn->lower;
    if (!turn->found) continue;
    if (gather_mistakes(player, turn->form)) {
      see_more(player);
      return DIMSAT_OK;
    }
    adopt(progress);
  }
  if (player->exact && player->seen < player->task.words.count &&
      turn->steps / PATIENCE_PER_WORD > player->seen)
    see_more(player);
  return DIMSAT_OK;
}

static Status take_turns(Arena *scratch, Task task, Goal goal, Progress *progress) {
  const Kind *kind = task.scheme->kind;
  const Method *method = narrow_by_sat(scratch->run, task.scheme) ? &SAT_SEARCH : kind->exact;
  Player *exact, *heuristic = NULL;
  TRY(player_new(scratch, task, method, true, &exact));
  while (!settled(progress, goal)) {
    TRY(take_turn(exact, goal, progress));
    if (settled(progress, goal) || !kind->heuristic ||
        scratch->run->settings.engine == DIMSAT_ENGINE_SAT)
      continue;
    if (!heuristic) TRY(player_new(scratch, task, kind->heuristic, false, &heuristic));
    TRY(take_turn(heuristic, goal, progress));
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
    adopt(progress);
  if (settled(progress, goal)) return DIMSAT_OK;
  task.limit = progress->upper - 1;
  size_t lower = 0;
  if (kind->bound && goal != ANY_AT_LIMIT) TRY(kind->bound(scratch->run, &task, &lower));
  if (goal == ANY_AT_LIMIT || (goal == ANY && sat_alone)) lower = MAX(lower, task.limit);
  progress->lower = MAX(progress->lower, lower);
  return take_turns(scratch, task, goal, progress);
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
