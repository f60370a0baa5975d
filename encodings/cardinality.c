/* At most one: pairwise for a few literals, and otherwise a ladder of "one was seen" variables.
 *
 * Counters: the totalizer of Bailleux and Boufkhad. It is a binary tree over the literals, in which
 * output k of a node stands for "at least k of those below me are true". Each output, and each of
 * its two directions, gets its clauses only when a bound needs them. */
#include "encodings/cardinality.h"

/* Up to here the n(n - 1)/2 pairs are no more clauses than the 3n - 5 of the ladder. */
enum { MOST_PAIRWISE = 5 };

void at_most_one(Cnf *cnf, const Literal *literals, size_t count) {
  if (count <= MOST_PAIRWISE) {
    for (size_t i = 0; i < count; i++)
      for (size_t j = 0; j < i; j++) CLAUSE(cnf, -literals[j], -literals[i]);
    return;
  }
  Literal seen = literals[0]; /* forced if one before position i is true */
  for (size_t i = 1; i + 1 < count; i++) {
    Literal next = cnf_fresh(cnf);
    CLAUSE(cnf, -seen, -literals[i]);
    CLAUSE(cnf, -seen, next);
    CLAUSE(cnf, -literals[i], next);
    seen = next;
  }
  CLAUSE(cnf, -seen, -literals[count - 1]);
}

void exactly_one(Cnf *cnf, const Literal *literals, size_t count) {
  cnf_clause(cnf, literals, count);
  at_most_one(cnf, literals, count);
}

typedef enum {
  OUTPUT_IMPLIES_COUNT, /* for "at least" */
  COUNT_IMPLIES_OUTPUT, /* for "at most" */
  IMPLICATIONS
} CounterImplication;

struct Counter {
  size_t size;                  /* the literals below it */
  Literal input;                /* of a leaf */
  Counter *left, *right;        /* NULL in a leaf */
  VECTOR(Literal) outputs;      /* output k is at k - 1 */
  size_t defined[IMPLICATIONS]; /* how many outputs have their clauses */
};

/* A tree over s inputs takes 2s - 1 nodes, from `node` on. */
static void build_tree(Counter *node, const Literal *literals, size_t count) {
  node->size = count;
  if (count == 1) node->input = literals[0];
  if (count <= 1) return;
  size_t half = count / 2;
  node->left = node + 1;
  node->right = node->left + (2 * half - 1);
  build_tree(node->left, literals, half);
  build_tree(node->right, literals + half, count - half);
}

Counter *counter_new(Cnf *cnf, const Literal *literals, size_t count) {
  Counter *root = cnf_alloc(cnf, 2 * count + 1, sizeof *root);
  if (root) build_tree(root, literals, count);
  return root;
}

Counter *counter_of_block(Cnf *cnf, Block block) {
  Literal *literals = cnf_alloc(cnf, block.count, sizeof *literals);
  if (!literals) return NULL;
  for (size_t i = 0; i < block.count; i++) literals[i] = block_at(block, i);
  return counter_new(cnf, literals, block.count);
}

static Literal output(const Counter *node, size_t k) {
  if (!k) return LITERAL_TRUE;
  if (k > node->size) return LITERAL_FALSE;
  return node->left ? node->outputs.at[k - 1] : node->input;
}

/* With i + j = k: at least i on the left and at least j on the right make at least k.
 * With i + j = k - 1: at most i on the left and at most j on the right make fewer than k. */
static void define_output(Cnf *cnf, const Counter *node, CounterImplication implication, size_t k) {
  const Counter *left = node->left, *right = node->right;
  size_t sum = implication == COUNT_IMPLIES_OUTPUT ? k : k - 1;
  size_t least_left = sum - MIN(sum, right->size), most_left = MIN(sum, left->size);
  for (size_t i = least_left; i <= most_left; i++) {
    size_t j = sum - i;
    if (implication == COUNT_IMPLIES_OUTPUT)
      CLAUSE(cnf, -output(left, i), -output(right, j), output(node, k));
    else
      CLAUSE(cnf, output(left, i + 1), output(right, j + 1), -output(node, k));
  }
}

/* Defines the outputs up to `bound`, here and below. */
static void define_outputs(Cnf *cnf, Counter *node, CounterImplication implication, size_t bound) {
  bound = MIN(bound, node->size);
  if (!node->left || node->defined[implication] >= bound) return;
  define_outputs(cnf, node->left, implication, bound);
  define_outputs(cnf, node->right, implication, bound);
  if (!cnf->status) cnf->status = RESERVE(cnf->arena, node->outputs, bound);
  for (size_t k = node->defined[implication] + 1; k <= bound && !cnf->status; k++) {
    if (k > node->outputs.count) node->outputs.at[node->outputs.count++] = cnf_fresh(cnf);
    define_output(cnf, node, implication, k);
    node->defined[implication] = k;
  }
}

static Literal defined_output(Cnf *cnf, Counter *counter, CounterImplication implication,
                              size_t k) {
  if (!cnf->status && k <= counter->size) define_outputs(cnf, counter, implication, k);
  return cnf->status ? LITERAL_FALSE : output(counter, k);
}

Literal counter_at_least(Cnf *cnf, Counter *counter, size_t bound) {
  return defined_output(cnf, counter, OUTPUT_IMPLIES_COUNT, bound);
}

Literal counter_at_most(Cnf *cnf, Counter *counter, size_t bound) {
  if (bound == SIZE_MAX) return LITERAL_TRUE;
  return -defined_output(cnf, counter, COUNT_IMPLIES_OUTPUT, bound + 1);
}
