/* Certificates among labelled words, by the hitting-set loop over an oracle that fits parts of
 * them. The loop's work grows with the square of the words, while a large sample usually has a
 * narrowest certificate among a few hundred of them. So it first takes every 2^k-th word, for
 * falling k. A certificate among some words is one among all, but a lower bound on the breadth
 * counts only from the last round, which has every word. */
#include "search/certificate.h"
#include "base/tuning/fitting.h"
#include "fitting/fitting.h"
#include "fitting/narrow.h"
#include "fitting/sat_fitter.h"

/* Its points are the indices of the task's words. */
typedef struct {
  FittingTask task;
  Labelled *part_words; /* room for those of one call */
  FittingProgress progress;
  SatFitter *sat; /* NULL until it is needed */
} WordOracle;

/* One incremental solver takes whatever parts the greedy method does not settle. */
static Status fit_by_sat(WordOracle *oracle, FittingTask part, const Word *indices) {
  FittingProgress *progress = &oracle->progress;
  Representation *best = &progress->best;
  TRY(task_greedy(progress->arena, part, best));
  bool none_of_any_size = best->size == NONE;
  progress->found = !none_of_any_size && best->size <= part.limit;
  if (progress->found || none_of_any_size) return DIMSAT_OK;

  if (!oracle->sat) TRY(sat_fitter_new(progress->arena, oracle->task, true, &oracle->sat));
  Solved solved;
  TRY(sat_fitter_solve(oracle->sat, indices, -1, &solved));
  assert(solved != SOLVED_UNKNOWN);
  progress->found = solved == SOLVED_SAT;
  return progress->found ? sat_fitter_decode(oracle->sat, progress->arena, best) : DIMSAT_OK;
}

static Status fit_part(void *context, Sample sample, Word *row, bool *fits) {
  WordOracle *oracle = context;
  FittingProgress *progress = &oracle->progress;
  Run *run = progress->arena->run;
  Words all = oracle->task.words;
  size_t row_words = words_for(all.count);

  FittingTask part = oracle->task;
  part.words = (Words){.at = oracle->part_words, .length = all.length};
  FOR_EACH_BIT (i, sample.support, row_words) part.words.at[part.words.count++] = all.at[i];
  if (fitting_uses_sat(run, part))
    TRY(fit_by_sat(oracle, part, sample.support));
  else
    TRY(fitting_narrow(part, FIND_ANY_AT_LIMIT, progress));
  *fits = progress->found;
  if (!*fits) return DIMSAT_OK;

  bits_clear(row, row_words);
  for (size_t i = 0; i < all.count; i++)
    bit_put(row, i, part.fitter->label(&progress->best, all.at[i]));
  if (sample_agrees(sample, row, row_words)) return DIMSAT_OK;
  return run_fail(run, DIMSAT_BUG, "a %s gets a word wrong", part.family->name);
}

/* Over the words 0, stride, 2 stride, ... of the task. */
static Status oracle_open(Arena *arena, FittingTask task, size_t stride, WordOracle *out) {
  size_t count = (task.words.count + stride - 1) / stride;
  Labelled *words = NEW(arena, Labelled, count);
  Labelled *part_words = NEW(arena, Labelled, count);
  if (!words || !part_words) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++) words[i] = task.words.at[i * stride];
  task.words.at = words;
  task.words.count = count;
  *out = (WordOracle){.task = task, .part_words = part_words, .progress = {.arena = arena}};
  return DIMSAT_OK;
}

static void keep_certificate(FittingTask task, Sample certificate, WordCertificate *out) {
  Words *kept = &out->certificate;
  kept->count = 0;
  FOR_EACH_BIT (i, certificate.support, words_for(task.words.count))
    kept->at[kept->count++] = task.words.at[i];
  if (task.family->negated) words_negate(*kept);
  out->upper = kept->count;
}

/* Improves `out` by a search among every `stride`-th word. */
static Status search_round(Arena *scratch, FittingTask task, size_t stride, size_t breadth,
                           WordCertificate *out) {
  WordOracle word_oracle;
  TRY(oracle_open(scratch, task, stride, &word_oracle));
  Words words = word_oracle.task.words;
  Sample sample, certificate;
  TRY(sample_new(scratch, words.count, &sample));
  TRY(sample_new(scratch, words.count, &certificate));
  for (size_t i = 0; i < words.count; i++) sample_add(sample, example_of(i, words.at[i].label));

  Oracle oracle = {.points = words.count, .fit = fit_part, .context = &word_oracle};
  Breadth found;
  Status status = certificate_search(scratch->run, &oracle, sample, breadth, certificate, &found);
  if (stride == 1) out->lower = MAX(out->lower, found.lower);
  if (found.upper < out->upper) keep_certificate(word_oracle.task, certificate, out);
  return status;
}

static bool settled(const WordCertificate *found, size_t breadth) {
  if (breadth == NONE) return found->lower >= found->upper;
  return found->upper <= breadth || found->lower > breadth;
}

Status fitting_certificate(Arena *arena, const FittingFamily *family, Words words, size_t m,
                           size_t breadth, WordCertificate *out) {
  *out = (WordCertificate){.lower = 1, .upper = NONE};
  TRY(fitting_within(arena, family, words, m, &out->fit));
  if (out->fit) {
    out->lower = NONE;
    return DIMSAT_OK;
  }

  /* Nothing fits, so all the words together are the first certificate. */
  FittingTask task;
  TRY(task_new(arena, family, words, m, &task));
  TRY(words_copy(arena, words, &out->certificate));
  out->upper = words.count;
  out->lower = task.fitter->breadth_bound ? task.fitter->breadth_bound(task) : 2;
  assert(out->lower <= out->upper);

  size_t stride = 1;
  while (words.count / (2 * stride) >= CERTIFICATE_FIRST_WORDS) stride *= 2;
  for (; stride && !settled(out, breadth); stride /= 2) {
    Arena scratch = arena_open(arena->run);
    Status status = search_round(&scratch, task, stride, breadth, out);
    arena_close(&scratch);
    TRY(status);
  }
  return DIMSAT_OK;
}
