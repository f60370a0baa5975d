/* At most one: pairwise for a few literals, and a ladder of "one was seen" variables otherwise.
 * Counters: the totalizer of Bailleux and Boufkhad, a binary tree of unary sums, grown on demand.
 */
#include "encodings/cardinality.h"

enum { MOST_PAIRWISE = 5 };

void at_most_one(Cnf *cnf, const Literal *literals, size_t count) {
  if (count <= MOST_PAIRWISE) {
    for (size_t i = 0; i < count; i++)
      for (size_t j = 0; j < i; j++) CLAUSE(cnf, -literals[j], -literals[i]);
    return;
  }
  Literal seen = literals[0];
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

/* An output implies its count (DOWN), or the count implies the output (UP). */
typedef enum { DOWN, UP } Direction;

struct Counter {
  size_t size;
  Literal input; /* of a leaf */
  Counter *left, *right;
  VECTOR(Literal) outputs; /* the k-th, from 1, stands for "at least k" */
  size_t defined[2];       /* by direction: how many outputs have their clauses */
};

/* A tree over s inputs takes 2s - 1 nodes, from `node` on. */
static void plant(Counter *node, const Literal *literals, size_t count) {
  node->size = count;
  if (count == 1) node->input = literals[0];
  if (count <= 1) return;
  size_t half = count / 2;
  plant(node->left = node + 1, literals, half);
  plant(node->right = node + 2 * half, literals + half, count - half);
}

Counter *counter_new(Cnf *cnf, const Literal *literals, size_t count) {
  Counter *root = cnf_alloc(cnf, 2 * count + 1, sizeof *root);
  if (root) plant(root, literals, count);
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

static void define_output(Cnf *cnf, const Counter *node, Direction direction, size_t k) {
  const Counter *left = node->left, *right = node->right;
  size_t sum = direction == UP ? k : k - 1;
  for (size_t i = sum - MIN(sum, right->size); i <= MIN(sum, left->size); i++)
    if (direction == UP)
      CLAUSE(cnf, -output(left, i), -output(right, sum - i), output(node, k));
    else
      CLAUSE(cnf, output(left, i + 1), output(right, sum - i + 1), -output(node, k));
}

static void grow(Cnf *cnf, Counter *node, Direction direction, size_t bound) {
  bound = MIN(bound, node->size);
  if (!node->left || node->defined[direction] >= bound) return;
  grow(cnf, node->left, direction, bound);
  grow(cnf, node->right, direction, bound);
  if (!cnf->status) cnf->status = RESERVE(cnf->arena, node->outputs, bound);
  while (!cnf->status && node->defined[direction] < bound) {
    size_t k = ++node->defined[direction];
    if (k > node->outputs.count) node->outputs.at[node->outputs.count++] = cnf_fresh(cnf);
    define_output(cnf, node, direction, k);
  }
}

static Literal grown_output(Cnf *cnf, Counter *counter, Direction direction, size_t k) {
  if (!cnf->status && k <= counter->size) grow(cnf, counter, direction, k);
  return cnf->status ? LITERAL_FALSE : output(counter, k);
}

Literal counter_at_least(Cnf *cnf, Counter *counter, size_t bound) {
  return grown_output(cnf, counter, DOWN, bound);
}

Literal counter_at_most(Cnf *cnf, Counter *counter, size_t bound) {
  return bound == SIZE_MAX ? LITERAL_TRUE : -grown_output(cnf, counter, UP, bound + 1);
}
