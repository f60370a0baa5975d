/* More words make a refutation shorter, so the solver gets many from the start. Of a very large
 * sample it hears the rest only when one of its models gets them wrong. */
#include "symbolic/fitter.h"

#include "base/random.h"
#include "symbolic/method.h"

enum { FIRST_WORDS = 2000, TURN_CONFLICTS = 2000 };

struct Fitter {
  Arena *arena;
  Task task;
  bool reusable;
  Solver *solver;
  void *encoder;
  size_t *order;   /* random, since neighbours in a file tend to be alike */
  Literal *guards; /* by word; 0 until it is encoded */
  VECTOR(size_t) encoded;
};

static bool included(const Word *part, size_t index) { return !part || bit_get(part, index); }

static Status encode_word(Fitter *fitter, size_t index) {
  Cnf *cnf = solver_cnf(fitter->solver);
  Literal guard = fitter->guards[index] = fitter->reusable ? cnf_fresh(cnf) : LITERAL_TRUE;
  fitter->task.scheme->kind->encoding->agree(fitter->encoder, fitter->task.words.at[index], guard);
  TRY(cnf->status);
  return PUSH(fitter->arena, fitter->encoded, index);
}

Status fitter_new(Arena *arena, Task task, bool reusable, Fitter **out) {
  Fitter *fitter = *out = NEW(arena, Fitter, 1);
  if (!fitter) return DIMSAT_NO_MEMORY;
  *fitter = (Fitter){.arena = arena,
                     .task = task,
                     .reusable = reusable,
                     .order = NEW(arena, size_t, task.words.count),
                     .guards = NEW(arena, Literal, task.words.count)};
  if (!fitter->order || !fitter->guards) return DIMSAT_NO_MEMORY;
  random_order(&(Random){0}, fitter->order, task.words.count);
  Outline outline = {task.words.length, task.limit, task.scheme->monotone, .break_symmetry = true};
  TRY(solver_new(arena, &fitter->solver));
  TRY(task.scheme->kind->encoding->open(solver_cnf(fitter->solver), outline, &fitter->encoder));
  for (size_t i = 0; i < task.leading; i++) TRY(encode_word(fitter, i));
  return DIMSAT_OK;
}

static Status encode_first_words(Fitter *fitter, const Word *part) {
  for (size_t i = 0, seen = 0; i < fitter->task.words.count && seen < FIRST_WORDS; i++) {
    size_t index = fitter->order[i];
    if (!included(part, index)) continue;
    seen++;
    if (!fitter->guards[index]) TRY(encode_word(fitter, index));
  }
  return DIMSAT_OK;
}

/* Encodes words that the form gets wrong, but at most doubles the formula. */
static Status encode_mistakes(Fitter *fitter, const Word *part, const Form *form, bool *agrees) {
  Task task = fitter->task;
  size_t most = 2 * fitter->encoded.count;
  *agrees = true;
  for (size_t i = 0; i < task.words.count && fitter->encoded.count <= most; i++) {
    size_t index = fitter->order[i];
    if (!included(part, index) || task_agrees(task, form, index)) continue;
    if (fitter->guards[index])
      return run_fail(fitter->arena->run, DIMSAT_BUG, "a model gets an encoded word wrong");
    *agrees = false;
    TRY(encode_word(fitter, index));
  }
  return DIMSAT_OK;
}

Status fitter_fit(Fitter *fitter, const Word *part, int conflicts, Solved *solved, Arena *arena,
                  Form *form) {
  const Encoding *encoding = fitter->task.scheme->kind->encoding;
  TRY(encode_first_words(fitter, part));
  for (bool agrees = false; !agrees;) {
    for (size_t i = 0; i < fitter->encoded.count; i++)
      if (included(part, fitter->encoded.at[i]))
        solver_assume(fitter->solver, fitter->guards[fitter->encoded.at[i]]);
    solver_limit_conflicts(fitter->solver, conflicts);
    TRY(solver_solve(fitter->solver, solved));
    if (*solved != SOLVED_SAT) break;
    TRY(encoding->decode(fitter->encoder, arena, solver_model(fitter->solver), form));
    TRY(encode_mistakes(fitter, part, form, &agrees));
  }
  return DIMSAT_OK;
}

/* Each size has a formula of its own, which is far smaller than one for the limit. */
typedef struct {
  Arena arena;
  Task task;
  Fitter *fitter; /* NULL between sizes */
} Search;

static void close_search(void *search) { arena_close(&((Search *)search)->arena); }

static Status open_search(Arena *arena, Task task, void **out) {
  Search *search = *out = NEW(arena, Search, 1);
  if (!search) return DIMSAT_NO_MEMORY;
  *search = (Search){.arena = arena_open(arena->run), .task = task};
  return arena_defer(arena, close_search, search);
}

static Status advance(void *context, Progress *progress) {
  Search *search = context;
  Solved solved;
  search->task.limit = progress->lower;
  if (!search->fitter) TRY(fitter_new(&search->arena, search->task, false, &search->fitter));
  TRY(fitter_fit(search->fitter, NULL, TURN_CONFLICTS, &solved, progress->arena, &progress->draft));
  if (solved == SOLVED_UNKNOWN) progress->steps = progress->turn_end;
  if (solved == SOLVED_SAT) progress_accept(progress);
  if (solved == SOLVED_UNSAT) {
    progress->lower++;
    search->fitter = NULL;
    arena_close(&search->arena);
  }
  return DIMSAT_OK;
}

const Method SAT_SEARCH = {open_search, advance};
