/* The solver hears of a word only once one of its models gets that word wrong, so a few dozen often
 * decide for thousands. Where the kind has a direct search, the two take turns. Turns are counted
 * in steps and conflicts, so the answer's representation does not depend on the clock. */
#include "symbolic/fitter.h"

#include "base/random.h"

enum { TURN_CONFLICTS = 2000, TURN_POLLS = 256, POLL_STEPS = 1 << 16 };

struct Fitter {
  Arena *arena;
  Task task;
  size_t leading;
  bool reusable;
  Solver *solver; /* NULL until it is needed */
  void *encoder;
  Literal *guards; /* by word; 0 until it is encoded */
  VECTOR(size_t) encoded;
  Random random;
  Form form;
};

Status fitter_new(Arena *arena, Task task, size_t leading, bool reusable, Fitter **out) {
  Fitter *fitter = *out = NEW(arena, Fitter, 1);
  Literal *guards = NEW(arena, Literal, task.words.count);
  if (!fitter || !guards) return DIMSAT_NO_MEMORY;
  *fitter = (Fitter){
      .arena = arena, .task = task, .leading = leading, .reusable = reusable, .guards = guards};
  return DIMSAT_OK;
}

static bool included(const Word *part, size_t index) { return !part || bit_get(part, index); }

static Status encode_word(Fitter *fitter, size_t index) {
  Cnf *cnf = solver_cnf(fitter->solver);
  Literal guard = fitter->guards[index] = fitter->reusable ? cnf_fresh(cnf) : LITERAL_TRUE;
  fitter->task.scheme->kind->encoding->agree(fitter->encoder, fitter->task.words.at[index], guard);
  TRY(cnf->status);
  return PUSH(fitter->arena, fitter->encoded, index);
}

static Status start_solver(Fitter *fitter) {
  Task task = fitter->task;
  Shape shape = {task.words.length, task.limit, task.scheme->monotone, .break_symmetry = true};
  TRY(solver_new(fitter->arena, &fitter->solver));
  TRY(task.scheme->kind->encoding->open(solver_cnf(fitter->solver), shape, &fitter->encoder));
  for (size_t i = 0; i < fitter->leading; i++) TRY(encode_word(fitter, i));
  return DIMSAT_OK;
}

/* A word that the form gets wrong, or NONE. Neighbours tend to be alike, so start anywhere. */
static size_t find_mistake(Fitter *fitter, const Word *part) {
  Words words = fitter->task.words;
  size_t start = words.count ? random_below(&fitter->random, words.count) : 0;
  for (size_t i = 0; i < words.count; i++) {
    size_t index = (start + i) % words.count;
    Labelled word = words.at[index];
    if (included(part, index) && fitter->task.scheme->kind->evaluate(&fitter->form, word.letters,
                                                                     words.length) != word.label)
      return index;
  }
  return NONE;
}

/* `conflicts` is for each call of the solver, and negative for no limit. */
static Status solver_turn(Fitter *fitter, const Word *part, int conflicts, Solved *solved) {
  if (!fitter->solver) TRY(start_solver(fitter));
  for (;;) {
    for (size_t i = 0; i < fitter->encoded.count; i++)
      if (included(part, fitter->encoded.at[i]))
        solver_assume(fitter->solver, fitter->guards[fitter->encoded.at[i]]);
    solver_limit_conflicts(fitter->solver, conflicts);
    TRY(solver_solve(fitter->solver, solved));
    if (*solved != SOLVED_SAT) return DIMSAT_OK;
    TRY(fitter->task.scheme->kind->encoding->decode(fitter->encoder, fitter->arena,
                                                    solver_model(fitter->solver), &fitter->form));
    size_t mistake = find_mistake(fitter, part);
    if (mistake == NONE) return DIMSAT_OK;
    if (fitter->guards[mistake])
      return run_fail(fitter->arena->run, DIMSAT_BUG, "a model gets an encoded word wrong");
    TRY(encode_word(fitter, mistake));
  }
}

static Status take_turns(Arena *scratch, Fitter *fitter, Task task, const Word *part,
                         Solved *solved) {
  const Direct *direct = task.scheme->kind->direct;
  if (!direct || scratch->run->settings.engine == DIMSAT_ENGINE_SAT)
    return solver_turn(fitter, part, -1, solved);
  void *search;
  TRY(direct->open(scratch, task, &search));
  for (size_t turn = 1; *solved == SOLVED_UNKNOWN; turn++) {
    TRY(run_poll(scratch->run));
    TRY(direct->resume(search, POLL_STEPS, solved, fitter->arena, &fitter->form));
    if (*solved == SOLVED_UNKNOWN && turn % TURN_POLLS == 0)
      TRY(solver_turn(fitter, part, TURN_CONFLICTS, solved));
  }
  return DIMSAT_OK;
}

static Status decide(Arena *scratch, Fitter *fitter, const Word *part, Solved *solved) {
  Task task = fitter->task;
  TRY(words_copy(scratch, task.words, false, &task.words));
  task.words.count = 0;
  for (size_t i = 0; i < fitter->task.words.count; i++)
    if (included(part, i)) task.words.at[task.words.count++] = task.words.at[i];
  Form *form = &fitter->form;
  TRY(scheme_greedy(fitter->arena, task, form));
  *solved = form->size == NONE         ? SOLVED_UNSAT
            : form->size <= task.limit ? SOLVED_SAT
                                       : SOLVED_UNKNOWN;
  return *solved == SOLVED_UNKNOWN ? take_turns(scratch, fitter, task, part, solved) : DIMSAT_OK;
}

Status fitter_fit(Fitter *fitter, const Word *part, const Form **form) {
  Solved solved = SOLVED_UNKNOWN;
  Arena scratch = arena_open(fitter->arena->run);
  Status status = decide(&scratch, fitter, part, &solved);
  arena_close(&scratch);
  *form = !status && solved == SOLVED_SAT ? &fitter->form : NULL;
  return status;
}
