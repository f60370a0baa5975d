/* Sets a task up, and checks an answer to it by evaluation alone. */
#include "fitting/task.h"

Status task_new(Arena *arena, const FittingFamily *family, Words words, size_t m,
                FittingTask *out) {
  const Fitter *fitter = fitter_of(family);
  *out = (FittingTask){.family = family, .fitter = fitter, .limit = m};
  if (m < fitter->least_size)
    return run_fail(arena->run, DIMSAT_INVALID, "no %s has size 0, so m must be at least 1",
                    family->name);
  if (!fitter->any_length && !words_have_one_length(words))
    return run_fail(arena->run, DIMSAT_INVALID,
                    "the words of a %s must all have one length, of at least 1", family->name);
  for (size_t i = 0; i < words.count; i++) {
    assert(words.at[i].length <= words.length);
    assert(!(words.at[i].letters & ~letters_mask(words.at[i].length)));
  }
  TRY(words_copy(arena, words, &out->words));
  if (family->negated) words_negate(out->words);
  return DIMSAT_OK;
}

Status task_check(Run *run, FittingTask task, const Representation *representation, Status blame) {
  const char *name = task.family->name;
  if (representation->size > task.limit)
    return run_fail(run, blame, "the %s has size %zu, over the bound of %zu", name,
                    representation->size, task.limit);
  for (size_t i = 0; i < task.words.count; i++)
    if (!task_agrees(task, representation, i))
      return run_fail(run, blame, "the %s gives the word %s the wrong label", name,
                      word_shown(task.words.at[i]).text);
  return DIMSAT_OK;
}

Status task_greedy(Arena *arena, FittingTask task, Representation *out) {
  representation_clear(out);
  Arena scratch = arena_open(arena->run);
  Status status = task.fitter->greedy(&scratch, task, arena, out);
  arena_close(&scratch);
  return status;
}

Status task_open_encoder(Cnf *cnf, FittingTask task, bool break_symmetry, void **encoder) {
  assert(task.limit != NONE);
  WordEncodingOptions options = {.variables = task.words.length,
                                 .size = task.limit,
                                 .monotone = task.family->monotone,
                                 .break_symmetry = break_symmetry};
  return task.fitter->encoding->open(cnf, options, encoder);
}
