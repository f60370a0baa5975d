#include "fitting/symbolic.h"

#include "fitting/narrow.h"

/* `smallest` is the best representation found, even if the run stops early. */
static Status find(Arena *arena, const Scheme *scheme, Words words, size_t m, Goal goal,
                   SymbolicSize *out) {
  Arena scratch = arena_open(arena->run);
  Progress progress = {.arena = &scratch, .upper = NONE};
  Task task;
  Status status = task_new(&scratch, scheme, words, m, &task);
  if (!status) status = narrow(task, goal, &progress);
  *out = (SymbolicSize){.lower = progress.lower, .upper = NONE};
  if (progress.found && (!status || stopped_early(status))) {
    Status checked = scheme_present(arena, task, &progress.best, DIMSAT_BUG, &out->smallest);
    if (checked)
      status = checked;
    else
      out->upper = progress.upper;
  }
  arena_close(&scratch);
  return status;
}

Status symbolic_fits(Arena *arena, const Scheme *scheme, Words words, size_t m,
                     Representation *out) {
  SymbolicSize size;
  Status status = find(arena, scheme, words, m, ANY, &size);
  *out = size.smallest;
  return status;
}

Status symbolic_size(Arena *arena, const Scheme *scheme, Words words, SymbolicSize *out) {
  TRY(find(arena, scheme, words, NONE, SMALLEST, out));
  if (out->lower == out->upper) return DIMSAT_OK;
  return run_fail(arena->run, DIMSAT_BUG, "a %s is below its lower bound", scheme->family);
}

struct SymbolicFormula {
  Task task;
  void *encoder;
};

/* A bound above the number of words would only inflate the formula. The size of any representation
 * that agrees does as well, and if there is none then so does any bound. */
static Status tame_limit(Arena *arena, Task *task) {
  if (task->limit <= MAX(task->words.count, task->scheme->kind->least)) return DIMSAT_OK;
  Form form = {0};
  TRY(scheme_greedy(arena, *task, &form));
  task->limit =
      form.size == NONE ? MIN(task->words.count, task->words.length) : MIN(task->limit, form.size);
  return DIMSAT_OK;
}

Status symbolic_encode(Cnf *cnf, const Scheme *scheme, Words words, size_t m, bool break_symmetry,
                       SymbolicFormula **out) {
  const WordEncoding *encoding = scheme->kind->encoding;
  SymbolicFormula *formula = NEW(cnf->arena, SymbolicFormula, 1);
  if (!formula) return DIMSAT_NO_MEMORY;
  Task *task = &formula->task;
  TRY(task_new(cnf->arena, scheme, words, m, task));
  TRY(tame_limit(cnf->arena, task));
  Outline outline = {words.length, task->limit, scheme->monotone, break_symmetry};
  TRY(encoding->open(cnf, outline, &formula->encoder));
  for (size_t i = 0; i < words.count && !cnf->status; i++)
    encoding->agree(formula->encoder, task->words.at[i], LITERAL_TRUE);
  if (out) *out = formula;
  return cnf->status;
}

Status symbolic_decode(Arena *arena, const SymbolicFormula *formula, Model model,
                       Representation *out) {
  Form form = {0};
  TRY(formula->task.scheme->kind->encoding->decode(formula->encoder, arena, model, &form));
  return scheme_present(arena, formula->task, &form, DIMSAT_INVALID, out);
}
