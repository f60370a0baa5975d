/* Certificates among labelled words, by the hitting-set loop over an oracle that fits parts of
 * them. The loop's work grows with the square of the words, while a large sample usually has a
 * narrowest certificate among a few hundred of them. So it first takes every 2^k-th word, for
 * falling k. */
#include "fitting/fitter.h"
#include "fitting/narrow.h"
#include "search/certificate.h"

enum { FIRST_WORDS = 200 };

/* The points of this oracle are the indices of the words. */
typedef struct {
  Task task;
  Labelled *room; /* for the words of a part */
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
               .words = {fitting->room, 0, words.length},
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
            part.scheme->kind->evaluate(&progress->best, words.at[i].letters, words.at[i].length));
  if (sample_agrees(sample, row, words_for(words.count))) return DIMSAT_OK;
  return run_fail(progress->arena->run, DIMSAT_BUG, "a %s gets a word wrong", part.scheme->family);
}

/* Keeps a narrower certificate than `out` has, and its lower bound if these are all the words. */
static Status certify(Arena *scratch, Task all, size_t stride, size_t limit,
                      SymbolicCertificate *out) {
  Fitting fitting = {.task = all, .progress.arena = scratch};
  Words *words = &fitting.task.words;
  words->count = (all.words.count + stride - 1) / stride;
  words->at = NEW(scratch, Labelled, words->count);
  fitting.room = NEW(scratch, Labelled, words->count);
  if (!words->at || !fitting.room) return DIMSAT_NO_MEMORY;
  Sample sample, certificate;
  TRY(sample_new(scratch, words->count, &sample));
  TRY(sample_new(scratch, words->count, &certificate));
  for (size_t i = 0; i < words->count; i++) {
    words->at[i] = all.words.at[i * stride];
    sample_add(sample, example_of(i, words->at[i].label));
  }
  Oracle oracle = {.points = words->count, .fit = fit_part, .context = &fitting};
  Breadth breadth;
  Status status = certificate_search(scratch->run, &oracle, sample, limit, certificate, &breadth);
  if (stride == 1) out->lower = MAX(out->lower, breadth.lower);
  if (breadth.upper >= out->upper) return status;
  out->upper = breadth.upper;
  out->certificate.count = 0;
  FOR_EACH_BIT (i, certificate.support, words_for(words->count))
    out->certificate.at[out->certificate.count++] =
        (Labelled){.letters = words->at[i].letters,
                   .length = words->at[i].length,
                   .label = words->at[i].label != all.scheme->negated};
  return status;
}

static bool settled(const SymbolicCertificate *found, size_t limit) {
  return limit == NONE ? found->lower >= found->upper
                       : found->upper <= limit || found->lower > limit;
}

Status symbolic_certificate(Arena *arena, const Scheme *scheme, Words words, size_t m,
                            size_t breadth, SymbolicCertificate *out) {
  Task task;
  *out = (SymbolicCertificate){.lower = 1, .upper = NONE};
  TRY(symbolic_fits(arena, scheme, words, m, &out->fit));
  if (out->fit.text) {
    out->lower = NONE;
    return DIMSAT_OK;
  }
  TRY(task_new(arena, scheme, words, m, &task));
  TRY(words_copy(arena, words, false, &out->certificate));
  out->upper = words.count;
  out->lower = scheme->kind->least_breadth ? scheme->kind->least_breadth(task) : 2;
  size_t stride = 1;
  while (words.count / stride >= 2 * FIRST_WORDS) stride *= 2;
  for (; stride && !settled(out, breadth); stride /= 2) {
    Arena scratch = arena_open(arena->run);
    Status status = certify(&scratch, task, stride, breadth, out);
    arena_close(&scratch);
    TRY(status);
  }
  return DIMSAT_OK;
}
