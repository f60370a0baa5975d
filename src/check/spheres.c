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
  /* depth + 2 lists of rows, of which list j is rows ends[j] to ends[j + 1]: for each example of S
   * its witnesses within S, then the rows that fit S and may be witnesses, then the others. */
  Word *rows;
  size_t *ends, capacity;
  Word *open;
  const Word *branch; /* a row that fits S, once it is chosen */
  size_t trying;      /* the example that `child` adds */
  uint32_t *orbits;   /* of the examples, if `symmetric` */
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
  node->ends = obtain(k, node->depth + 3, sizeof *node->ends);
  node->open = obtain(k, 2 * k->words, sizeof *node->open);
  return node;
}

static size_t fitting_count(const Node *node) {
  return node->ends[node->depth + 2] - node->ends[node->depth];
}

static const Word *fitting_row(const Checker *k, const Node *node, size_t index) {
  return node->rows + (node->ends[node->depth] + index) * k->words;
}

/* Each further example needs a point of its own. */
static bool too_few_points(const Checker *k, const Tree *tree, const Node *node) {
  size_t reach = node->depth;
  for (size_t w = 0; w < k->words; w++) reach += ones(node->open[w] | node->open[k->words + w]);
  return reach < tree->least;
}

/* A further example e needs a witness: a row that fits S and gives the opposite of e. */
static void close_without_witness(const Checker *k, const Tree *tree, Node *node) {
  for (size_t w = 0; w < k->words; w++) {
    node->open[w] &= tree->seen[k->words + w];
    node->open[k->words + w] &= tree->seen[w];
  }
}

/* The rules that count, once a node has its lists. */
static void count_rows(const Checker *k, Tree *tree, Node *node) {
  size_t depth = node->depth, fitting = fitting_count(node);
  size_t witnesses = node->ends[depth + 1] - node->ends[depth];
  node->done = depth + witnesses < tree->least || depth + (fitting > 0) > tree->most;
  if (depth + 1 == tree->most) { /* The last example must disagree with every row that is left. */
    examples_seen(k, fitting_row(k, node, 0), fitting, tree->seen);
    for (size_t w = 0; w < 2 * k->words; w++) node->open[w] &= ~tree->seen[w];
  }
}

static Node *make_root(Checker *k, Tree *tree) {
  Node *root = new_node(k, NULL);
  root->rows = (Word *)tree->rows; /* only children's rows are written */
  root->ends[1] = tree->witnesses, root->ends[2] = tree->count;
  for (size_t e = 0; e < 2 * k->points; e++)
    if (!tree->within || has(tree->within, place(k, e))) put(root->open, place(k, e));
  examples_seen(k, root->rows, tree->witnesses, tree->seen);
  close_without_witness(k, tree, root);
  count_rows(k, tree, root);
  return root;
}

/* Makes list `to` of the node from the rows of its parent's list `from` that give the example. */
static void inherit(const Checker *k, Tree *tree, Node *node, size_t to, size_t from,
                    size_t example) {
  const size_t *ends = node->parent->ends + from;
  node->ends[to + 1] =
      node->ends[to] + select_rows(k, node->parent->rows + ends[0] * k->words, ends[1] - ends[0],
                                   example, node->rows + node->ends[to] * k->words, tree->seen);
}

static Node *make_child(Checker *k, Tree *tree, Node *parent, size_t example) {
  Node *node = parent->child ? parent->child : (parent->child = new_node(k, parent));
  size_t depth = node->depth, row_bytes = k->words * sizeof(Word);
  parent->trying = example;
  put(tree->sample, place(k, example));
  node->rows = enlarge(k, node->rows, &node->capacity, parent->ends[depth + 1] + 1, row_bytes);
  node->branch = NULL, node->symmetric = false;
  for (size_t w = 0; w < 2 * k->words; w++) node->open[w] = parent->open[w];
  drop(node->open, place(k, example));
  drop(node->open, place(k, example ^ 1));
  for (size_t j = 0; j < depth; j++) { /* Each example of S must keep a witness. */
    inherit(k, tree, node, j, j, j + 1 < depth ? example : example ^ 1);
    for (size_t w = 0; w < 2 * k->words; w++) node->open[w] &= tree->seen[w];
  }
  if ((node->done = too_few_points(k, tree, node))) return node;
  inherit(k, tree, node, depth, depth - 1, example);
  close_without_witness(k, tree, node);
  inherit(k, tree, node, depth + 1, depth, example);
  count_rows(k, tree, node);
  return node;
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

/* The points in word w at which an open example disagrees with the row. */
static Word refuting(const Checker *k, const Node *node, const Word *row, size_t w) {
  return (row[w] & node->open[w]) | (~row[w] & node->open[k->words + w]);
}

/* Rows that no open example refutes two of need an example each. */
static void packing_step(Checker *k, Tree *tree, Node *node) {
  take_list(k, &tree->list, fitting_count(node));
  REQUIRE(k, node->depth + tree->list.count > tree->most, "the packing has too few rows");
  for (size_t w = 0; w < k->words; w++) {
    Word used = 0;
    for (size_t i = 0; i < tree->list.count; i++) {
      Word points = refuting(k, node, fitting_row(k, node, tree->list.at[i]), w);
      REQUIRE(k, !(points & used), "the rows of the packing overlap");
      used |= points;
    }
  }
  node->done = true;
}

static void take_tree_step(Checker *k, Tree *tree, Node *node) {
  int first = upcoming(k);
  if (first >= '0' && first <= '9') {
    REQUIRE(k, fitting_count(node), "the tree has reached a counterexample");
    node->branch = fitting_row(k, node, take_number(k, fitting_count(node)));
  } else if (take_step(k, 's'))
    symmetry_step(k, tree, node);
  else if (take_step(k, 'c'))
    certificate_step(k, tree, node);
  else if (take_step(k, 'p'))
    packing_step(k, tree, node);
  else
    give_up(k, REJECTED, "the tree is unfinished at \"%.40s\"", take_token(k));
}

/* A counterexample disagrees with the branch row somewhere, so the node is done once every example
 * that does is closed. */
static Node *next_branch(Checker *k, Tree *tree, Node *node) {
  for (size_t w = 0; w < k->words; w++) {
    Word points = refuting(k, node, node->branch, w);
    if (!points) continue;
    size_t x = 64 * w + (size_t)__builtin_ctzll(points);
    return make_child(k, tree, node, 2 * x + !has(node->branch, x));
  }
  node->done = true;
  return node;
}

static void check_tree(Checker *k, Tree tree) {
  tree.sample = obtain(k, 2 * k->words, sizeof(Word));
  tree.seen = obtain(k, 2 * k->words, sizeof(Word));
  for (Node *node = make_root(k, &tree);;) {
    if (node->done || too_few_points(k, &tree, node)) {
      if (!(node = node->parent)) return;
      drop(tree.sample, place(k, node->trying));
      close_orbit(k, node, node->trying);
    } else if (node->branch)
      node = next_branch(k, &tree, node);
    else
      take_tree_step(k, &tree, node);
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
