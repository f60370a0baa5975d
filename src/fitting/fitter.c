#include "fitting/fitter.h"

#include "fitting/method.h"

enum { TURN_CONFLICTS = 2000 };

struct Fitter {
  Task task;
  bool reusable;
  Solver *solver;
  void *encoder;
  Literal *guards; /* by word; 0 until a part has it */
};

Status fitter_new(Arena *arena, Task task, bool reusable, Fitter **out) {
  Fitter *fitter = *out = NEW(arena, Fitter, 1);
  Literal *guards = NEW(arena, Literal, task.words.count);
  if (!fitter || !guards) return DIMSAT_NO_MEMORY;
  *fitter = (Fitter){.task = task, .reusable = reusable, .guards = guards};
  Outline outline = {task.words.length, task.limit, task.scheme->monotone, .break_symmetry = true};
  TRY(solver_new(arena, &fitter->solver));
  return task.scheme->kind->encoding->open(solver_cnf(fitter->solver), outline, &fitter->encoder);
}

Status fitter_fit(Fitter *fitter, const Word *part, int conflicts, Solved *solved, Arena *arena,
                  Form *form) {
  const WordEncoding *encoding = fitter->task.scheme->kind->encoding;
  Cnf *cnf = solver_cnf(fitter->solver);
  for (size_t i = 0; i < fitter->task.words.count && !cnf->status; i++) {
    if (part && !bit_get(part, i)) continue;
    if (!fitter->guards[i]) {
      fitter->guards[i] = fitter->reusable ? cnf_fresh(cnf) : LITERAL_TRUE;
      encoding->agree(fitter->encoder, fitter->task.words.at[i], fitter->guards[i]);
    }
    solver_assume(fitter->solver, fitter->guards[i]);
  }
  solver_limit_conflicts(fitter->solver, conflicts);
  TRY(solver_solve(fitter->solver, solved));
  if (*solved != SOLVED_SAT) return DIMSAT_OK;
  return encoding->decode(fitter->encoder, arena, solver_model(fitter->solver), form);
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

static Status advance(void *context, Turn *turn) {
  Search *search = context;
  Solved solved;
  search->task.limit = turn->lower;
  if (!search->fitter) TRY(fitter_new(&search->arena, search->task, false, &search->fitter));
  TRY(fitter_fit(search->fitter, NULL, TURN_CONFLICTS, &solved, turn->arena, turn->form));
  if (solved == SOLVED_UNKNOWN) turn->steps = turn->end;
  turn->found = solved == SOLVED_SAT;
  if (solved == SOLVED_UNSAT) {
    turn->lower++;
    search->fitter = NULL;
    arena_close(&search->arena);
  }
  return DIMSAT_OK;
}

const Method SAT_SEARCH = {open_search, advance};
