/* "A representation of size at most m agrees with the words" as a formula for any solver. */
#include "fitting/fitting.h"
#include "fitting/task.h"

struct FittingFormula {
  FittingTask task;
  void *encoder;
};

/* A limit above the number of words would only inflate the formula. The size of any representation
 * that agrees gives the same answer, and if there is none then so does every limit. */
static Status cut_limit(Arena *arena, FittingTask *task) {
  Words words = task->words;
  if (task->limit <= MAX(words.count, task->fitter->least_size)) return DIMSAT_OK;
  Representation greedy = {0};
  TRY(task_greedy(arena, *task, &greedy));
  if (greedy.size == NONE)
    task->limit = MIN(words.count, words.length);
  else
    task->limit = MIN(task->limit, greedy.size);
  return DIMSAT_OK;
}

Status fitting_encode(Cnf *cnf, const FittingFamily *family, Words words, size_t m,
                      bool break_symmetry, FittingFormula **out) {
  FittingFormula *formula = NEW(cnf->arena, FittingFormula, 1);
  if (!formula) return DIMSAT_NO_MEMORY;
  FittingTask *task = &formula->task;
  TRY(task_new(cnf->arena, family, words, m, task));
  TRY(cut_limit(cnf->arena, task));
  TRY(task_open_encoder(cnf, *task, break_symmetry, &formula->encoder));
  for (size_t i = 0; i < words.count && !cnf->status; i++)
    task->fitter->encoding->agree(formula->encoder, task->words.at[i], LITERAL_TRUE);
  if (out) *out = formula;
  return cnf->status;
}

Status fitting_decode(Arena *arena, const FittingFormula *formula, Model model,
                      const Representation **out) {
  Representation *decoded = NEW(arena, Representation, 1);
  if (!decoded) return DIMSAT_NO_MEMORY;
  TRY(formula->task.fitter->encoding->decode(formula->encoder, arena, model, decoded));
  TRY(task_check(arena->run, formula->task, decoded, DIMSAT_INVALID));
  *out = decoded;
  return DIMSAT_OK;
}
