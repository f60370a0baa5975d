/* DNFs, and CNFs as their negations. */
#include "fitting/clique.h"
#include "fitting/method.h"

static bool evaluate(const Form *form, Word letters, size_t length) {
  (void)length;
  for (size_t t = 0; t < form->terms.count; t++)
    if (term_covers(form->terms.at[t], letters)) return true;
  return false;
}

/* Sets of words, as bits by index. */
typedef struct {
  Rows literals;
  Word *negative, *uncovered, *inside[2];
} Cover;

static Status cover_new(Arena *scratch, Words words, Cover *cover) {
  Rows sets;
  TRY(words_by_literal(scratch, words, &cover->literals));
  TRY(rows_new(scratch, words.count, 4, &sets));
  cover->negative = rows_at(&sets, 0);
  cover->uncovered = rows_at(&sets, 1);
  cover->inside[0] = rows_at(&sets, 2);
  cover->inside[1] = rows_at(&sets, 3);
  for (size_t w = 0; w < words.count; w++)
    bit_set(words.at[w].label ? cover->uncovered : cover->negative, w);
  return DIMSAT_OK;
}

static const Word *like_seed(const Cover *cover, Word seed, size_t variable) {
  return rows_at(&cover->literals, 2 * variable + letter_at(seed, variable));
}

/* Finds the negative and the uncovered words that are like the seed on these variables, and
 * returns whether there is no negative one. */
static bool look_inside(Cover *cover, Word seed, Word tested) {
  size_t words = cover->literals.words;
  bits_copy(cover->inside[0], cover->negative, words);
  bits_copy(cover->inside[1], cover->uncovered, words);
  FOR_EACH_BIT (i, &tested, 1) {
    const Word *like = like_seed(cover, seed, i);
    for (size_t w = 0; w < words; w++) {
      cover->inside[0][w] &= like[w];
      cover->inside[1][w] &= like[w];
    }
  }
  return !bits_any(cover->inside[0], words);
}

/* Of the variables that shut out a negative word, the one that keeps the greatest share of the
 * positive words less the share of the negative. */
HOT static size_t best_variable(const Cover *cover, Word seed, Word allowed) {
  size_t words = cover->literals.words, best = NONE;
  int64_t negative = (int64_t)bits_count(cover->inside[0], words);
  int64_t positive = (int64_t)bits_count(cover->inside[1], words), best_gain = INT64_MIN;
  FOR_EACH_BIT (i, &allowed, 1) {
    const Word *like = like_seed(cover, seed, i);
    int64_t bad = (int64_t)bits_count_common(cover->inside[0], like, words);
    int64_t good = (int64_t)bits_count_common(cover->inside[1], like, words);
    if (bad == negative || good * negative - bad * positive <= best_gain) continue;
    best_gain = good * negative - bad * positive;
    best = i;
  }
  return best;
}

/* A monotone DNF exists unless some negative word has all the 1s of a positive one. */
static Status check_monotone(Run *run, Cover *cover, Words words, Form *out) {
  FOR_EACH_BIT (index, cover->uncovered, cover->literals.words) {
    TRY(run_poll(run));
    if (look_inside(cover, words.at[index].letters, words.at[index].letters)) continue;
    out->size = NONE;
    break;
  }
  return DIMSAT_OK;
}

/* Grows a prime term around each positive word that is still uncovered. */
static Status greedy(Arena *scratch, Task task, Arena *arena, Form *out) {
  Cover cover;
  TRY(cover_new(scratch, task.words, &cover));
  if (task.scheme->monotone) TRY(check_monotone(scratch->run, &cover, task.words, out));
  if (out->size == NONE) return DIMSAT_OK;
  FOR_EACH_BIT (index, cover.uncovered, cover.literals.words) {
    Word seed = task.words.at[index].letters, tested = 0;
    Word allowed = term_of(seed, task.words.length, task.scheme->monotone).tested;
    TRY(run_poll(scratch->run));
    if (++out->size > task.limit) break;
    while (!look_inside(&cover, seed, tested))
      tested |= word_bit(best_variable(&cover, seed, allowed & ~tested));
    FOR_EACH_BIT (i, &tested, 1)
      if (look_inside(&cover, seed, tested & ~word_bit(i))) tested &= ~word_bit(i);
    look_inside(&cover, seed, tested);
    for (size_t w = 0; w < cover.literals.words; w++) cover.uncovered[w] &= ~cover.inside[1][w];
    TRY(PUSH(arena, out->terms, (Term){tested, seed & tested}));
  }
  return DIMSAT_OK;
}

/* With the clique first, the encoding's order of the terms gives each member a term of its own. */
static Status bound(Run *run, Task *task, size_t *lower) {
  Words clique;
  TRY(clique_find(run, *task, true, &clique));
  for (size_t i = 0; i < clique.count; i++) labelled_swap(&task->words.at[i], &clique.at[i]);
  *lower = task->leading = clique.count;
  return DIMSAT_OK;
}

/* Each positive word can have a term of its own, and with no negative word one term will do. */
static size_t least_breadth(Task task) {
  return !task.limit ? 1 : task.scheme->monotone ? 2 : task.limit + 2;
}

static void write_term(Writer *writer, Term term, bool bracketed, json_t *literals) {
  if (!term.tested) fputs(writer->negated ? "false" : "true", writer->text);
  if (bracketed) fputc('(', writer->text);
  FOR_EACH_BIT (i, &term.tested, 1) {
    if (i != word_first(term.tested)) fputs(writer->negated ? " or " : " and ", writer->text);
    bool value = letter_at(term.values, i) != writer->negated;
    writer_append(writer, literals, writer_literal(writer, i, value));
  }
  if (bracketed) fputc(')', writer->text);
}

static void write_terms(Writer *writer, const Form *form) {
  const char *key = writer->negated ? "clauses" : "terms";
  json_t *terms = writer_put(writer, writer->data, key, json_array());
  if (!form->size) fputs(writer->negated ? "true" : "false", writer->text);
  for (size_t t = 0; t < form->size; t++) {
    Term term = form->terms.at[t];
    if (t) fputs(writer->negated ? " and\n" : " or\n", writer->text);
    write_term(writer, term, form->size > 1 && word_count(term.tested) > 1,
               writer_append(writer, terms, json_array()));
  }
}

const Kind TERMS = {.encoding = &DNF_ENCODING,
                    .evaluate = evaluate,
                    .greedy = greedy,
                    .write = write_terms,
                    .bound = bound,
                    .least_breadth = least_breadth,
                    .exact = &DNF_SEARCH,
                    .heuristic = &REGROUPING};
