/* Sphere trees. A counterexample is a sample of `least` to `most` examples that none of the rows
 * fits, in which each example has a witness: a row that disagrees with that example alone.
 *
 * A node holds a sample S, and shows that no counterexample contains S. An example e is closed
 * once it is known that no counterexample contains S + e, and is open until then. */
#include "check.h"

typedef struct Node Node;
struct Node {
  Node *parent, *child;
  size_t depth; /* the breadth of S */
  /* The possible witnesses of the j-th example of S are rows ends[j] to ends[j + 1] of these. */
  Word *witnesses;
  size_t *ends, witness_capacity;
  Word *fitting; /* the `count` rows that fit S, of which the first `eligible` may be witnesses */
  size_t count, eligible, fitting_capacity;
  Word *open;
  size_t trying;    /* the example that `child` adds */
  uint32_t *orbits; /* of the examples, if `symmetric` */
  bool symmetric, done;
};

typedef struct {
  const Word *rows;
  size_t count, witnesses; /* the first rows may be witnesses */
  size_t least, most;
  const Word *within;     /* the only examples that a counterexample may have, or NULL */
  size_t narrow;          /* a counterexample has no certificate this narrow, unless ABSENT */
  Symmetries *symmetries; /* NULL if they do not keep the set of counterexamples */
  Word *sample, *seen;
  List list;
} Tree;

static Node *new_node(Checker *k, Node *parent) {
  Node *node = obtain(k, 1, sizeof *node);
  node->parent = parent;
  node->depth = parent ? parent->depth + 1 : 0;
  node->ends = obtain(k, node->depth + 1, sizeof *node->ends);
  node->open = obtain(k, 2 * k->words, sizeof *node->open);
  return node;
}

/* Each further example needs a point of its own. */
COUNTS_BITS static bool has_ended(const Checker *k, const Tree *tree, const Node *node) {
  size_t reach = node->depth;
  for (size_t w = 0; w < k->words; w++) reach += ones(node->open[w] | node->open[k->words + w]);
  return node->done || reach < tree->least;
}

static size_t still_needed(const Tree *tree, const Node *node) {
  return tree->least > node->depth ? tree->least - node->depth : 0;
}

/* Closes what is not in `seen`, or with `opposite` what has no opposite there. */
static void close_unseen(const Checker *k, const Tree *tree, Node *node, bool opposite) {
  for (size_t w = 0; w < k->words; w++) {
    node->open[w] &= tree->seen[opposite ? k->words + w : w];
    node->open[k->words + w] &= tree->seen[opposite ? w : k->words + w];
  }
}

/* A witness of an example of S gives all the examples to come, which are open. The lists come from
 * the parent, if the new `example` is given, and otherwise from the node itself. */
static void narrow_witnesses(const Checker *k, Tree *tree, Node *node, size_t example) {
  const Node *from = example == ABSENT ? node : node->parent;
  for (size_t j = 0, begin = 0, end; j < node->depth && !has_ended(k, tree, node);
       j++, begin = end) {
    bool newest = j == from->depth;
    end = newest ? begin + from->eligible : from->ends[j + 1];
    Filter filter = {example ^ newest, node->open, still_needed(tree, node)};
    node->ends[j + 1] =
        node->ends[j] + select_rows(k, newest ? from->fitting : from->witnesses + begin * k->words,
                                    end - begin, filter, node->witnesses + node->ends[j] * k->words,
                                    tree->seen);
    close_unseen(k, tree, node, false);
  }
}

/* The last example must disagree with every row that is left. Each example to come has a witness of
 * its own, which fits S, gives the opposite of that example, and gives all the others to come. */
static Node *look_at_fitting_rows(const Checker *k, Tree *tree, Node *node) {
  if (node->depth + 1 == tree->most) {
    select_rows(k, node->fitting, node->count, (Filter){.example = ABSENT}, NULL, tree->seen);
    for (size_t w = 0; w < 2 * k->words; w++) node->open[w] &= ~tree->seen[w];
  }
  size_t needed = still_needed(tree, node);
  Filter filter = {ABSENT, node->open, needed ? needed - 1 : 0};
  size_t newcomers = select_rows(k, node->fitting, node->eligible, filter, NULL, tree->seen);
  node->done = newcomers < needed || node->depth + (node->count > 0) > tree->most;
  close_unseen(k, tree, node, true);
  if (needed > 1) close_unseen(k, tree, node, false);
  return node;
}

static Node *make_root(Checker *k, Tree *tree) {
  Node *root = new_node(k, NULL);
  root->fitting = (Word *)tree->rows; /* only children's rows are written */
  root->count = tree->count, root->eligible = tree->witnesses;
  for (size_t e = 0; e < 2 * k->points; e++)
    if (!tree->within || has(tree->within, place(k, e))) put(root->open, place(k, e));
  return look_at_fitting_rows(k, tree, root);
}

static Node *make_child(Checker *k, Tree *tree, Node *parent, size_t example) {
  REQUIRE(k, has(parent->open, place(k, example)), "example %zu is closed already", example);
  Node *node = parent->child ? parent->child : (parent->child = new_node(k, parent));
  size_t row_bytes = k->words * sizeof(Word),
         witnesses = parent->ends[parent->depth] + parent->eligible;
  parent->trying = example;
  put(tree->sample, place(k, example));
  node->symmetric = node->done = false;
  memcpy(node->open, parent->open, 2 * row_bytes);
  drop(node->open, place(k, example));
  drop(node->open, place(k, example ^ 1));
  node->witnesses = enlarge(k, node->witnesses, &node->witness_capacity, witnesses + 1, row_bytes);
  narrow_witnesses(k, tree, node, example);
  if (has_ended(k, tree, node)) return node;
  node->fitting = enlarge(k, node->fitting, &node->fitting_capacity, parent->count + 1, row_bytes);
  Filter filter = {.example = example};
  node->eligible =
      select_rows(k, parent->fitting, parent->eligible, filter, node->fitting, tree->seen);
  node->count = node->eligible + select_rows(k, parent->fitting + parent->eligible * k->words,
                                             parent->count - parent->eligible, filter,
                                             node->fitting + node->eligible * k->words, tree->seen);
  return look_at_fitting_rows(k, tree, node);
}

/* A symmetry that keeps S takes counterexamples with S + e to counterexamples with S + its image.
 */
static void close_orbit(const Checker *k, Node *node, size_t example) {
  drop(node->open, place(k, example));
  if (!node->symmetric) return;
  size_t orbit = part_of(node->orbits, example);
  for (size_t e = orbit; e < 2 * k->points; e++)
    if (part_of(node->orbits, e) == orbit) drop(node->open, place(k, e));
}

static void symmetry_step(Checker *k, Tree *tree, Node *node) {
  REQUIRE(k, tree->symmetries, "this tree allows no symmetry");
  const uint32_t *map = take_symmetry(k, tree->symmetries);
  if (!node->orbits) node->orbits = obtain(k, 2 * k->points, sizeof *node->orbits);
  if (!node->symmetric) separate_all(node->orbits, 2 * k->points);
  node->symmetric = true;
  for (size_t e = 0; e < 2 * k->points; e++) {
    REQUIRE(k, has(tree->sample, place(k, e)) == has(tree->sample, place(k, map[e])),
            "the symmetry moves the sample");
    join_parts(node->orbits, e, map[e]);
  }
}

static void certificate_step(Checker *k, Tree *tree, Node *node) {
  REQUIRE(k, tree->narrow != ABSENT, "this tree allows no certificate");
  take_list(k, &tree->list, 2 * k->points);
  require_certificate(k, &tree->list, tree->narrow);
  size_t missing = ABSENT;
  for (size_t i = 0; i < tree->list.count; i++) {
    if (has(tree->sample, place(k, tree->list.at[i]))) continue;
    REQUIRE(k, missing == ABSENT, "the sample lacks two examples of the certificate");
    missing = tree->list.at[i];
  }
  if (missing == ABSENT)
    node->done = true;
  else
    close_orbit(k, node, missing);
}

/* The points in word w at which an open example disagrees with a fitting row. */
static Word refuting(const Checker *k, const Node *node, size_t row, size_t w) {
  Word labels = node->fitting[row * k->words + w];
  return (labels & node->open[w]) | (~labels & node->open[k->words + w]);
}

/* A counterexample disagrees with each row somewhere. */
static void row_step(Checker *k, Node *node) {
  REQUIRE(k, node->count, "no row fits the sample");
  size_t row = take_number(k, node->count);
  for (size_t w = 0; w < k->words; w++)
    REQUIRE(k, !refuting(k, node, row, w), "an open example disagrees with the row");
  node->done = true;
}

/* Rows that can be refuted only at different points need an example each. */
static void packing_step(Checker *k, Tree *tree, Node *node) {
  take_list(k, &tree->list, node->count);
  REQUIRE(k, node->depth + tree->list.count > tree->most, "the packing has too few rows");
  for (size_t w = 0; w < k->words; w++) {
    Word used = 0;
    for (size_t i = 0; i < tree->list.count; i++) {
      Word points = refuting(k, node, tree->list.at[i], w);
      REQUIRE(k, !(points & used), "the rows of the packing overlap");
      used |= points;
    }
  }
  node->done = true;
}

/* Returns the node that the next step is about. */
static Node *take_tree_step(Checker *k, Tree *tree, Node *node) {
  int first = upcoming(k);
  if (first >= '0' && first <= '9') return make_child(k, tree, node, take_number(k, 2 * k->points));
  if (take_step(k, 't')) {
    narrow_witnesses(k, tree, node, ABSENT);
    if (!has_ended(k, tree, node)) look_at_fitting_rows(k, tree, node);
  } else if (take_step(k, 's'))
    symmetry_step(k, tree, node);
  else if (take_step(k, 'c'))
    certificate_step(k, tree, node);
  else if (take_step(k, 'r'))
    row_step(k, node);
  else if (take_step(k, 'p'))
    packing_step(k, tree, node);
  else
    give_up(k, REJECTED, "the tree is unfinished at \"%.40s\"", take_token(k));
  return node;
}

static void check_tree(Checker *k, Tree tree) {
  tree.sample = obtain(k, 2 * k->words, sizeof(Word));
  tree.seen = obtain(k, 2 * k->words, sizeof(Word));
  for (Node *node = make_root(k, &tree);;) {
    while (!has_ended(k, &tree, node)) node = take_tree_step(k, &tree, node);
    if (!(node = node->parent)) return;
    drop(tree.sample, place(k, node->trying));
    close_orbit(k, node, node->trying);
  }
}

void check_no_sphere(Checker *k, size_t least, size_t most) {
  if (k->everything) return;
  check_tree(k, (Tree){.rows = k->rows,
                       .count = k->hypotheses,
                       .witnesses = k->targets,
                       .least = least,
                       .most = most,
                       .narrow = ABSENT,
                       .symmetries = no_symmetries_yet(k, true)});
}

/* A sample is minimal when each example has a witness in H. H contains C, so one of at most
 * `breadth` examples is its own certificate. */
void check_samples_have_certificates(Checker *k, size_t breadth) {
  if (k->everything) return;
  check_tree(k, (Tree){.rows = k->rows,
                       .count = k->hypotheses,
                       .witnesses = k->hypotheses,
                       .least = breadth + 1,
                       .most = k->points,
                       .narrow = breadth,
                       .symmetries = no_symmetries_yet(k, true)});
}

/* If no row fitted such a subsample, a minimal one would be a counterexample. */
void check_subsamples_fit(Checker *k, const Word *rows, size_t count, const Word *sample,
                          size_t breadth) {
  check_tree(k, (Tree){.rows = rows,
                       .count = count,
                       .witnesses = count,
                       .most = breadth,
                       .within = sample,
                       .narrow = ABSENT});
}
