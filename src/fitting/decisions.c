/* The fitters for decision lists and decision trees. Both greedy methods pick a test from the
 * counts of the labels on each side of each variable, and go on with the words that are left. */
#include "fitting/clique.h"
#include "fitting/method.h"

typedef struct {
  size_t with_label[2];
} LabelCounts;

typedef struct {
  LabelCounts all;
  LabelCounts by_letter[MAX_WORD_LENGTH][2]; /* by variable, and its value */
} LabelTally;

static size_t total_of(LabelCounts counts) { return counts.with_label[0] + counts.with_label[1]; }
static bool is_pure(LabelCounts counts) { return !counts.with_label[0] || !counts.with_label[1]; }
/* For pure counts. */
static RepresentationNode leaf_for(LabelCounts counts) {
  return node_leaf(counts.with_label[1] > 0);
}

static Status tally_words(Run *run, Words words, LabelTally *tally) {
  *tally = (LabelTally){0};
  for (size_t index = 0; index < words.count; index++) {
    Labelled word = words.at[index];
    tally->all.with_label[word.label]++;
    for (size_t i = 0; i < words.length; i++)
      tally->by_letter[i][letter_at(word.letters, i)].with_label[word.label]++;
  }
  return run_poll(run);
}

/* ---- Lists */

/* The rule that fires on the most words and gets none wrong. False if none fires on any. */
static bool best_rule(const LabelTally *tally, size_t variables, bool monotone, ListRule *best) {
  size_t least_value = monotone ? 1 : 0;
  size_t most = 0;
  for (size_t i = 0; i < variables; i++)
    for (size_t value = least_value; value < 2; value++) {
      LabelCounts firing = tally->by_letter[i][value];
      if (!is_pure(firing) || total_of(firing) <= most) continue;
      most = total_of(firing);
      *best = (ListRule){.variable = i, .value = value, .label = firing.with_label[1] > 0};
    }
  return most > 0;
}

/* Rivest's algorithm. If some list agrees with the words that are left, its first rule that fires
 * on any of them gets none wrong, so getting stuck proves that there is no list. */
static Status greedy_list(Arena *scratch, FittingTask task, Arena *arena, Representation *out) {
  Words left;
  TRY(words_copy(scratch, task.words, &left));
  for (;;) {
    LabelTally tally;
    TRY(tally_words(arena->run, left, &tally));
    if (is_pure(tally.all)) return PUSH(arena, out->nodes, leaf_for(tally.all));
    ListRule rule = {0};
    if (!best_rule(&tally, left.length, task.family->monotone, &rule)) break;
    TRY(representation_add_rule(arena, out, rule));
    Words by_value[2];
    words_split(left, rule.variable, by_value);
    left = by_value[!rule.value];
  }
  out->size = NONE;
  return DIMSAT_OK;
}

const Fitter LIST_FITTER = {.encoding = &LIST_ENCODING,
                            .least_size = 0,
                            .label = decision_label,
                            .greedy = greedy_list,
                            .exact = &TREE_SEARCH};

/* ---- Trees */

/* Gini's, times half the number of words: zeros * ones / (zeros + ones). */
static double impurity_of(LabelCounts counts) {
  return (double)(counts.with_label[0] * counts.with_label[1]) / (double)total_of(counts);
}

/* Of the variables that split the words, the one that leaves the least impurity. */
static size_t best_split(const LabelTally *tally, size_t variables) {
  size_t best = NONE;
  double least = 0;
  for (size_t i = 0; i < variables; i++) {
    const LabelCounts *sides = tally->by_letter[i];
    if (!total_of(sides[0]) || !total_of(sides[1])) continue;
    double impurity = impurity_of(sides[0]) + impurity_of(sides[1]);
    if (best != NONE && impurity >= least) continue;
    least = impurity;
    best = i;
  }
  assert(best != NONE); /* words with different labels are distinct */
  return best;
}

/* Makes the nodes breadth first. */
static Status greedy_tree(Arena *scratch, FittingTask task, Arena *arena, Representation *out) {
  VECTOR(Words) reaching = {0}; /* by node */
  Words all;
  TRY(words_copy(scratch, task.words, &all));
  TRY(PUSH(scratch, reaching, all));
  out->size = 1;
  for (size_t at = 0; at < reaching.count && out->size <= task.limit; at++) {
    LabelTally tally;
    TRY(tally_words(arena->run, reaching.at[at], &tally));
    if (is_pure(tally.all)) {
      TRY(PUSH(arena, out->nodes, leaf_for(tally.all)));
      continue;
    }
    RepresentationNode test = {.variable = best_split(&tally, task.words.length)};
    Words by_value[2];
    words_split(reaching.at[at], test.variable, by_value);
    for (size_t value = 0; value < 2; value++) {
      test.next[value] = reaching.count;
      TRY(PUSH(scratch, reaching, by_value[value]));
    }
    TRY(PUSH(arena, out->nodes, test));
    out->size++;
  }
  return DIMSAT_OK;
}

/* The path to a leaf is a term that covers words of one label only. */
static Status tree_size_bound(Run *run, FittingTask *task, size_t *lower) {
  Words positive, negative;
  TRY(clique_find(run, *task, true, &positive));
  TRY(clique_find(run, *task, false, &negative));
  *lower = positive.count + negative.count;
  return DIMSAT_OK;
}

/* Each word can have a leaf of its own. */
static size_t tree_breadth_bound(FittingTask task) { return task.limit + 1; }

const Fitter TREE_FITTER = {.encoding = &TREE_ENCODING,
                            .least_size = 1,
                            .label = decision_label,
                            .greedy = greedy_tree,
                            .size_bound = tree_size_bound,
                            .breadth_bound = tree_breadth_bound,
                            .exact = &TREE_SEARCH};
