#include "symbolic/symbolic.h"

#include "search/certificate.h"
#include "symbolic/fitter.h"

static Status task_new(Arena *arena, const Scheme *scheme, Words words, size_t m, Task *out) {
  *out = (Task){.scheme = scheme, .limit = m};
  if (m < scheme->kind->least)
    return run_fail(arena->run, DIMSAT_INVALID, "no %s has size 0, so m must be at least 1",
                    scheme->family);
  return words_copy(arena, words, scheme->negated, &out->words);
}

static Status lower_bound(Run *run, Task task, size_t *lower, size_t *leading) {
  const Kind *kind = task.scheme->kind;
  Arena scratch = arena_open(run);
  *lower = *leading = 0;
  Status status = kind->bound ? kind->bound(&scratch, task, lower, leading) : DIMSAT_OK;
  arena_close(&scratch);
  *lower = MAX(*lower, kind->least);
  return status;
}

static Status fit_in(Arena *scratch, Task task, size_t leading, Arena *arena, Representation *out) {
  Fitter *fitter;
  const Form *form;
  TRY(fitter_new(scratch, task, leading, false, &fitter));
  TRY(fitter_fit(fitter, NULL, &form));
  return form ? scheme_present(arena, task, form, DIMSAT_BUG, out) : DIMSAT_OK;
}

/* Leaves `out` alone if nothing fits. */
static Status fit(Arena *arena, Task task, size_t leading, Representation *out) {
  Arena scratch = arena_open(arena->run);
  Status status = fit_in(&scratch, task, leading, arena, out);
  arena_close(&scratch);
  return status;
}

Status symbolic_fits(Arena *arena, const Scheme *scheme, Words words, size_t m,
                     Representation *out) {
  Task task;
  size_t lower = 0, leading = 0;
  *out = (Representation){0};
  TRY(task_new(arena, scheme, words, m, &task));
  if (m != NONE) TRY(lower_bound(arena->run, task, &lower, &leading));
  return lower > m ? DIMSAT_OK : fit(arena, task, leading, out);
}

Status symbolic_size(Arena *arena, const Scheme *scheme, Words words, SymbolicSize *out) {
  Task task;
  size_t leading;
  *out = (SymbolicSize){.lower = scheme->kind->least, .upper = NONE};
  TRY(task_new(arena, scheme, words, NONE, &task));
  TRY(fit(arena, task, 0, &out->smallest));
  if (!out->smallest.text) {
    out->lower = NONE;
    return DIMSAT_OK;
  }
  out->upper = out->smallest.size;
  task.limit = out->upper - 1;
  if (out->lower < out->upper) TRY(lower_bound(arena->run, task, &out->lower, &leading));
  while (out->lower < out->upper) {
    run_state(arena->run, "size in [%zu, %zu]", out->lower, out->upper);
    task.limit = out->lower;
    TRY(fit(arena, task, leading, &out->smallest));
    out->upper = out->smallest.size;
    out->lower += out->lower < out->upper;
  }
  if (out->lower == out->upper) return DIMSAT_OK;
  return run_fail(arena->run, DIMSAT_BUG, "a %s is below its lower bound", scheme->family);
}

/* The oracle's points are the indices of the words. */
typedef struct {
  Task task;
  Fitter *fitter;
} Target;

static Status fit_part(void *context, Sample sample, Word *row, bool *fits) {
  const Target *target = context;
  Words words = target->task.words;
  const Form *form;
  TRY(fitter_fit(target->fitter, sample.support, &form));
  *fits = form != NULL;
  bits_clear(row, words_for(words.count));
  for (size_t i = 0; form && i < words.count; i++)
    bit_put(row, i, target->task.scheme->kind->evaluate(form, words.at[i].letters, words.length));
  return DIMSAT_OK;
}

static Status certify(Arena *scratch, Task task, Words words, size_t limit,
                      SymbolicCertificate *out) {
  Target target = {.task = task};
  Sample sample, certificate;
  TRY(fitter_new(scratch, task, 0, true, &target.fitter));
  TRY(sample_new(scratch, words.count, &sample));
  TRY(sample_new(scratch, words.count, &certificate));
  for (size_t i = 0; i < words.count; i++)
    sample_add(sample, example_of(i, task.words.at[i].label));
  Oracle oracle = {.points = words.count, .fit = fit_part, .context = &target};
  Breadth breadth;
  Status status = certificate_search(scratch->run, &oracle, sample, limit, certificate, &breadth);
  out->lower = breadth.lower;
  out->upper = breadth.upper;
  FOR_EACH_BIT (i, certificate.support, words_for(words.count))
    out->certificate.at[out->certificate.count++] = words.at[i];
  return status;
}

Status symbolic_certificate(Arena *arena, const Scheme *scheme, Words words, size_t m,
                            size_t breadth, SymbolicCertificate *out) {
  Task task;
  *out = (SymbolicCertificate){.lower = 1, .upper = NONE, .certificate.length = words.length};
  TRY(symbolic_fits(arena, scheme, words, m, &out->fit));
  if (out->fit.text) {
    out->lower = NONE;
    return DIMSAT_OK;
  }
  TRY(task_new(arena, scheme, words, m, &task));
  out->certificate.at = NEW(arena, Labelled, words.count);
  if (!out->certificate.at) return DIMSAT_NO_MEMORY;
  Arena scratch = arena_open(arena->run);
  Status status = certify(&scratch, task, words, breadth, out);
  arena_close(&scratch);
  return status;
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
  const Encoding *encoding = scheme->kind->encoding;
  SymbolicFormula *formula = NEW(cnf->arena, SymbolicFormula, 1);
  if (!formula) return DIMSAT_NO_MEMORY;
  Task *task = &formula->task;
  TRY(task_new(cnf->arena, scheme, words, m, task));
  TRY(tame_limit(cnf->arena, task));
  Shape shape = {words.length, task->limit, scheme->monotone, break_symmetry};
  TRY(encoding->open(cnf, shape, &formula->encoder));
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
