#include "symbolic/symbolic.h"

#include "search/certificate.h"
#include "symbolic/fitter.h"
#include "symbolic/narrow.h"

static Status task_new(Arena *arena, const Scheme *scheme, Words words, size_t m, Task *out) {
  *out = (Task){.scheme = scheme, .limit = m};
  if (m < scheme->kind->least)
    return run_fail(arena->run, DIMSAT_INVALID, "no %s has size 0, so m must be at least 1",
                    scheme->family);
  return words_copy(arena, words, scheme->negated, &out->words);
}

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

/* The points of this oracle are the indices of the words. */
typedef struct {
  Task task;
  Words part;
  Progress progress;
  Fitter *fitter; /* NULL until SAT is needed */
} Fitting;

/* One incremental solver takes whatever parts the greedy method does not settle. */
static Status fit_by_sat(Fitting *fitting, Task part, const Word *indices) {
  Progress *progress = &fitting->progress;
  TRY(scheme_greedy(progress->arena, part, &progress->best));
  progress->found = progress->best.size != NONE && progress->best.size <= part.limit;
  if (progress->found || progress->best.size == NONE) return DIMSAT_OK;
  Solved solved;
  if (!fitting->fitter) TRY(fitter_new(progress->arena, fitting->task, true, &fitting->fitter));
  TRY(fitter_fit(fitting->fitter, indices, -1, &solved, progress->arena, &progress->best));
  progress->found = solved == SOLVED_SAT;
  return DIMSAT_OK;
}

static Status fit_part(void *context, Sample sample, Word *row, bool *fits) {
  Fitting *fitting = context;
  Progress *progress = &fitting->progress;
  Words words = fitting->task.words;
  Task part = {.scheme = fitting->task.scheme,
               .words = {fitting->part.at, 0, words.length},
               .limit = fitting->task.limit};
  FOR_EACH_BIT (i, sample.support, words_for(words.count))
    part.words.at[part.words.count++] = words.at[i];
  if (narrow_by_sat(progress->arena->run, part.scheme))
    TRY(fit_by_sat(fitting, part, sample.support));
  else
    TRY(narrow(part, ANY_AT_LIMIT, progress));
  *fits = progress->found;
  if (!*fits) return DIMSAT_OK;
  bits_clear(row, words_for(words.count));
  for (size_t i = 0; i < words.count; i++)
    bit_put(row, i,
            part.scheme->kind->evaluate(&progress->best, words.at[i].letters, words.length));
  if (sample_agrees(sample, row, words_for(words.count))) return DIMSAT_OK;
  return run_fail(progress->arena->run, DIMSAT_BUG, "a %s gets a word wrong", part.scheme->family);
}

static Status certify(Arena *scratch, Task task, Words words, size_t limit,
                      SymbolicCertificate *out) {
  Fitting fitting = {.task = task, .progress.arena = scratch};
  Sample sample, certificate;
  TRY(words_copy(scratch, words, false, &fitting.part));
  TRY(sample_new(scratch, words.count, &sample));
  TRY(sample_new(scratch, words.count, &certificate));
  for (size_t i = 0; i < words.count; i++)
    sample_add(sample, example_of(i, task.words.at[i].label));
  Oracle oracle = {.points = words.count, .fit = fit_part, .context = &fitting};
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
