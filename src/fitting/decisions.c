/* Decision lists and decision trees. */
#include "fitting/clique.h"
#include "fitting/method.h"

static bool evaluate(const Form *form, Word letters, size_t length) {
  (void)length;
  const Node *node = form->nodes.at;
  while (node->variable != NONE)
    node = &form->nodes.at[node->next[letter_at(letters, node->variable)]];
  return node->label;
}

/* How many words have each label, in all and by the value of each variable. */
typedef struct {
  size_t all[2], with[MAX_WORD_LENGTH][2][2];
} Tally;

static Status tally_words(Run *run, Words words, Tally *tally) {
  *tally = (Tally){0};
  for (size_t w = 0; w < words.count; w++) {
    Labelled word = words.at[w];
    tally->all[word.label]++;
    for (size_t i = 0; i < words.length; i++)
      tally->with[i][letter_at(word.letters, i)][word.label]++;
  }
  return run_poll(run);
}

/* The literal 2i + b that the most words satisfy, all with one label; or NONE. */
static size_t best_rule(const Tally *tally, size_t length, bool monotone) {
  size_t best = NONE, most = 0;
  for (size_t literal = monotone; literal < 2 * length; literal += 1 + monotone) {
    const size_t *labels = tally->with[literal / 2][literal % 2];
    if ((labels[0] && labels[1]) || labels[0] + labels[1] <= most) continue;
    most = labels[0] + labels[1];
    best = literal;
  }
  return best;
}

/* Rivest's algorithm. If some list agrees with the words that are left, its first rule that fires
 * on any of them is such a literal, so getting stuck proves that there is no list. */
static Status greedy_list(Arena *scratch, Task task, Arena *arena, Form *out) {
  Words left, parts[2];
  TRY(words_copy(scratch, task.words, false, &left));
  for (Tally tally;;) {
    TRY(tally_words(arena->run, left, &tally));
    if (!tally.all[0] || !tally.all[1]) return PUSH(arena, out->nodes, node_leaf(tally.all[1]));
    size_t literal = best_rule(&tally, left.length, task.scheme->monotone);
    if (literal == NONE) break;
    words_split(left, literal / 2, parts);
    TRY(form_add_rule(arena, out, literal / 2, literal % 2, parts[literal % 2].at[0].label));
    left = parts[!(literal % 2)];
  }
  out->size = NONE;
  return DIMSAT_OK;
}

static void write_list(Writer *writer, const Form *form) {
  json_t *rules = writer_put(writer, writer->data, "rules", json_array());
  const Node *node = form->nodes.at;
  for (; node->variable != NONE; node += 2) {
    json_t *rule = writer_append(writer, rules, json_object());
    fputs("if ", writer->text);
    bool value = node->next[1] < node->next[0];
    writer_put(writer, rule, "literal", writer_literal(writer, node->variable, value));
    writer_put(writer, rule, "label", json_integer(node[1].label));
    fprintf(writer->text, " then %d\nelse ", node[1].label);
  }
  fprintf(writer->text, "%d", node->label);
  writer_put(writer, writer->data, "default", json_integer(node->label));
}

/* The variable that splits the words with the least Gini impurity. Two distinct words have one. */
static size_t best_split(const Tally *tally, size_t length) {
  size_t best = NONE;
  double least = 0;
  for (size_t i = 0; i < length; i++) {
    double impurity = 0;
    size_t sides = 0;
    for (size_t value = 0; value < 2; value++) {
      const size_t *labels = tally->with[i][value];
      if (!labels[0] && !labels[1]) continue;
      impurity += (double)(labels[0] * labels[1]) / (double)(labels[0] + labels[1]);
      sides++;
    }
    if (sides < 2 || (best != NONE && impurity >= least)) continue;
    least = impurity;
    best = i;
  }
  return best;
}

static Status greedy_tree(Arena *scratch, Task task, Arena *arena, Form *out) {
  VECTOR(Words) reaching = {0}; /* by node */
  Words parts[2];
  TRY(words_copy(scratch, task.words, false, &parts[0]));
  TRY(PUSH(scratch, reaching, parts[0]));
  out->size = 1;
  for (size_t at = 0; at < reaching.count && out->size <= task.limit; at++) {
    Tally tally;
    TRY(tally_words(arena->run, reaching.at[at], &tally));
    Node node = node_leaf(tally.all[1]);
    if (tally.all[0] && tally.all[1]) {
      node.variable = best_split(&tally, task.words.length);
      words_split(reaching.at[at], node.variable, parts);
      for (size_t value = 0; value < 2; value++) {
        node.next[value] = reaching.count;
        TRY(PUSH(scratch, reaching, parts[value]));
      }
      out->size++;
    }
    TRY(PUSH(arena, out->nodes, node));
  }
  return DIMSAT_OK;
}

/* The path to a leaf is a term that covers words of one label only. */
static Status bound_tree(Run *run, Task *task, size_t *lower) {
  Words positive, negative;
  TRY(clique_find(run, *task, true, &positive));
  TRY(clique_find(run, *task, false, &negative));
  *lower = positive.count + negative.count;
  return DIMSAT_OK;
}

/* Each word can have a leaf of its own. */
static size_t least_tree_breadth(Task task) { return task.limit + 1; }

/* A smallest or greedy tree is no deeper than a word is long. Any other comes from a formula whose
 * size is the square of the depth. */
static void write_branches(FILE *text, const Form *form, const Node *node, int depth) {
  for (size_t value = 0; value < 2; value++) {
    const Node *next = &form->nodes.at[node->next[value]];
    fprintf(text, "%s%*sx%zu = %zu:", depth || value ? "\n" : "", 2 * depth, "", node->variable + 1,
            value);
    if (next->variable == NONE)
      fprintf(text, " %d", next->label);
    else
      write_branches(text, form, next, depth + 1);
  }
}

static void write_tree(Writer *writer, const Form *form) {
  json_t *nodes = writer_put(writer, writer->data, "nodes", json_array());
  for (size_t at = 0; at < form->nodes.count; at++) {
    Node node = form->nodes.at[at];
    writer_append(writer, nodes,
                  node.variable == NONE
                      ? json_pack("{si}", "label", node.label)
                      : json_pack("{sis[II]}", "variable", (int)node.variable + 1, "next",
                                  (json_int_t)node.next[0], (json_int_t)node.next[1]));
  }
  if (form->size == 1)
    fprintf(writer->text, "%d", form->nodes.at[0].label);
  else
    write_branches(writer->text, form, form->nodes.at, 0);
}

const Kind LISTS = {.encoding = &LIST_ENCODING,
                    .evaluate = evaluate,
                    .greedy = greedy_list,
                    .write = write_list,
                    .exact = &TREE_SEARCH};

const Kind TREES = {.encoding = &TREE_ENCODING,
                    .least = 1,
                    .evaluate = evaluate,
                    .greedy = greedy_tree,
                    .write = write_tree,
                    .bound = bound_tree,
                    .least_breadth = least_tree_breadth,
                    .exact = &TREE_SEARCH};
