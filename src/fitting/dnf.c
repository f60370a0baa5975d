/* The fitter for DNFs, and for CNFs as their negations. Its greedy method grows a prime term around
 * each positive word that is still uncovered, the seed. The seed's own term, with all the literals
 * that the family allows, covers no negative word unless there is no DNF at all. So adding its
 * literals one by one comes to an end. */
#include "fitting/clique.h"
#include "fitting/method.h"

/* Sets of words, as bits by index. */
typedef struct {
  Rows by_literal;
  size_t row_words;
  Word *negative, *uncovered;
  Word *negative_inside, *uncovered_inside; /* those of them that the last term tried covers */
} GreedyCover;

static Status cover_open(Arena *scratch, Words words, GreedyCover *out) {
  size_t row_words = words_for(words.count);
  *out = (GreedyCover){.row_words = row_words,
                       .negative = NEW(scratch, Word, row_words),
                       .uncovered = NEW(scratch, Word, row_words),
                       .negative_inside = NEW(scratch, Word, row_words),
                       .uncovered_inside = NEW(scratch, Word, row_words)};
  if (!out->negative || !out->uncovered) return DIMSAT_NO_MEMORY;
  if (!out->negative_inside || !out->uncovered_inside) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < words.count; i++)
    bit_set(words.at[i].label ? out->uncovered : out->negative, i);
  return words_by_literal(scratch, words, &out->by_literal);
}

/* Tries the term of the seed's literals on these variables. True if it covers no negative word. */
static bool try_term(GreedyCover *cover, Word seed, Word tested) {
  size_t row_words = cover->row_words;
  bits_copy(cover->negative_inside, cover->negative, row_words);
  bits_copy(cover->uncovered_inside, cover->uncovered, row_words);
  FOR_EACH_BIT (i, &tested, 1) {
    const Word *like = words_like(&cover->by_literal, seed, i);
    for (size_t w = 0; w < row_words; w++) {
      cover->negative_inside[w] &= like[w];
      cover->uncovered_inside[w] &= like[w];
    }
  }
  return !bits_any(cover->negative_inside, row_words);
}

/* The variable to add to the last term tried. Of those that shut out a negative word, it has the
 * greatest kept_positive / positive - kept_negative / negative. */
HOT static size_t best_variable(const GreedyCover *cover, Word seed, Word allowed) {
  size_t row_words = cover->row_words;
  int64_t negative = (int64_t)bits_count(cover->negative_inside, row_words);
  int64_t positive = (int64_t)bits_count(cover->uncovered_inside, row_words);
  size_t best = NONE;
  int64_t best_gain = INT64_MIN;
  FOR_EACH_BIT (i, &allowed, 1) {
    const Word *like = words_like(&cover->by_literal, seed, i);
    int64_t kept_negative = (int64_t)bits_count_common(cover->negative_inside, like, row_words);
    int64_t kept_positive = (int64_t)bits_count_common(cover->uncovered_inside, like, row_words);
    int64_t gain = kept_positive * negative - kept_negative * positive;
    if (kept_negative == negative || gain <= best_gain) continue;
    best_gain = gain;
    best = i;
  }
  assert(best != NONE);
  return best;
}

/* Adds literals until no negative word is covered, and then drops those that it can do without. */
static DnfTerm prime_term(GreedyCover *cover, DnfTerm of_seed) {
  Word seed = of_seed.values;
  Word tested = 0;
  while (!try_term(cover, seed, tested))
    tested |= word_bit(best_variable(cover, seed, of_seed.tested & ~tested));
  FOR_EACH_BIT (i, &tested, 1)
    if (try_term(cover, seed, tested & ~word_bit(i))) tested &= ~word_bit(i);
  return (DnfTerm){.tested = tested, .values = seed & tested};
}

static void mark_covered(GreedyCover *cover, DnfTerm term) {
  try_term(cover, term.values, term.tested);
  for (size_t w = 0; w < cover->row_words; w++) cover->uncovered[w] &= ~cover->uncovered_inside[w];
}

/* A monotone DNF exists unless some negative word has all the 1s of a positive one. */
static Status monotone_dnf_exists(Run *run, GreedyCover *cover, Words words, bool *exists) {
  FOR_EACH_BIT (index, cover->uncovered, cover->row_words) {
    TRY(run_poll(run));
    Word ones = words.at[index].letters;
    *exists = try_term(cover, ones, ones);
    if (!*exists) break;
  }
  return DIMSAT_OK;
}

static Status greedy_dnf(Arena *scratch, FittingTask task, Arena *arena, Representation *out) {
  bool monotone = task.family->monotone;
  GreedyCover cover;
  TRY(cover_open(scratch, task.words, &cover));
  bool exists = true;
  if (monotone) TRY(monotone_dnf_exists(scratch->run, &cover, task.words, &exists));
  if (!exists) {
    out->size = NONE;
    return DIMSAT_OK;
  }
  FOR_EACH_BIT (seed, cover.uncovered, cover.row_words) {
    TRY(run_poll(scratch->run));
    out->size++;
    if (out->size > task.limit) break;
    DnfTerm of_seed = term_of(task.words.at[seed].letters, task.words.length, monotone);
    DnfTerm term = prime_term(&cover, of_seed);
    mark_covered(&cover, term);
    TRY(PUSH(arena, out->terms, term));
  }
  return DIMSAT_OK;
}

/* With the clique first, the encoding's order of the terms gives each member a term of its own. */
static Status size_bound(Run *run, FittingTask *task, size_t *lower) {
  Words clique;
  TRY(clique_find(run, *task, true, &clique));
  for (size_t i = 0; i < clique.count; i++) labelled_swap(&task->words.at[i], &clique.at[i]);
  task->leading = clique.count;
  *lower = clique.count;
  return DIMSAT_OK;
}

/* With no term, one positive word is a certificate. Otherwise "true" fits any positive words, so a
 * certificate needs a negative one. Unless the DNF is monotone, each positive word can have a term
 * that covers it alone, so it also needs m + 1 of those. */
static size_t breadth_bound(FittingTask task) {
  if (task.limit == 0) return 1;
  return task.family->monotone ? 2 : task.limit + 2;
}

const Fitter DNF_FITTER = {.encoding = &DNF_ENCODING,
                           .least_size = 0,
                           .label = dnf_label,
                           .greedy = greedy_dnf,
                           .size_bound = size_bound,
                           .breadth_bound = breadth_bound,
                           .exact = &DNF_SEARCH,
                           .heuristic = &DNF_REGROUPING};
