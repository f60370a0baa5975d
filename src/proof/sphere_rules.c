#include "proof/sphere_rules.h"

/* In a chain of concepts each round closes one more example, where a single step would do. */
enum { MOST_REPEATS = 3 };

Status sphere_node_new(Arena *arena, const SphereRules *rules, size_t depth, SphereNode *node) {
  size_t words = rules->rows.words;
  Word *open = NEW(arena, Word, 2 * words);
  size_t *ends = NEW(arena, size_t, depth + 3);
  if (!open || !ends) return DIMSAT_NO_MEMORY;
  *node = (SphereNode){depth, {.words = words}, ends, {{open, open + words}}, 0, false};
  return DIMSAT_OK;
}

HOT bool sphere_node_ended(const SphereRules *rules, const SphereNode *node) {
  return node->done || node->depth + open_points(node->open, rules->rows.words) < rules->least;
}

INLINE size_t still_needed(const SphereRules *rules, const SphereNode *node) {
  return rules->least - MIN(rules->least, node->depth);
}

/* For the rows that have the example, and at least `least` of the open ones. */
INLINE RowFilter sieve_for(const SphereRules *rules, const SphereNode *node, Example example,
                           size_t least) {
  size_t words = rules->rows.words;
  for (size_t w = 0; w < 2 * words; w++) rules->seen[w] = 0;
  return (RowFilter){.words = words,
                     .required = example,
                     .counted = {node->open.with[0], node->open.with[1]},
                     .least = least,
                     .most = NONE,
                     .seen = {rules->seen, rules->seen + words}};
}

/* Keeps the examples that a sieved row gives, or with `opposite` that one disagrees with. Returns
 * whether that closes any. */
INLINE bool keep_seen(const SphereRules *rules, SphereNode *node, bool opposite) {
  size_t words = rules->rows.words;
  Word closed = 0;
  for (size_t b = 0; b < 2; b++)
    for (size_t w = 0; w < words; w++) {
      closed |= node->open.with[b][w] & ~rules->seen[(b ^ opposite) * words + w];
      node->open.with[b][w] &= rules->seen[(b ^ opposite) * words + w];
    }
  return closed;
}

/* Makes the lists of witnesses from those of `from`, which is the parent or the node itself. */
INLINE bool sieve_witnesses(const SphereRules *rules, const SphereNode *from, Example example,
                            SphereNode *node) {
  bool closed = false;
  if (node->depth) node->rows.count = 0;
  for (size_t j = 0, begin = 0, end; j < node->depth; j++, begin = end) {
    RowFilter filter =
        sieve_for(rules, node, example ^ (j == from->depth), still_needed(rules, node));
    filter_rows(&filter, &from->rows, begin, end = from->ends[j + 1], &node->rows);
    node->ends[j + 1] = node->rows.count;
    closed |= keep_seen(rules, node, false);
    if (sphere_node_ended(rules, node)) break;
  }
  return closed;
}

/* The rules on the witnesses of the examples to come, among the rows of `from` that have the
 * example. */
INLINE bool sieve_newcomers(const SphereRules *rules, const SphereNode *from, Example example,
                            SphereNode *node) {
  size_t needed = still_needed(rules, node);
  RowFilter filter = sieve_for(rules, node, example, MAX(needed, 1) - 1);
  const size_t *ends = from->ends + from->depth;
  node->done = filter_rows(&filter, &from->rows, ends[0], ends[1], NULL) < needed;
  bool closed = keep_seen(rules, node, true);
  return (needed > 1 && keep_seen(rules, node, false)) || closed;
}

/* The rules on the top of the range, for the rows of `from` that have the example. */
INLINE void limit_breadth(const SphereRules *rules, const SphereNode *from, Example example,
                          SphereNode *node) {
  if (node->depth + 1 < rules->most) return;
  RowFilter filter = sieve_for(rules, node, example, 0);
  size_t fitting =
      filter_rows(&filter, &from->rows, first_fitting(from), end_of_fitting(from), NULL);
  node->done = node->depth + (fitting > 0) > rules->most;
  for (size_t w = 0; w < 2 * rules->rows.words; w++) rules->seen[w] = ~rules->seen[w];
  keep_seen(rules, node, false);
}

/* A round of the rules, and further ones while they close something. `from` is the parent, or for
 * the root the root. */
INLINE void apply_rules(const SphereRules *rules, const SphereNode *from, Example example,
                        SphereNode *node) {
  node->repeats = 0, node->done = false;
  bool closed = sieve_witnesses(rules, from, example, node);
  if (!sphere_node_ended(rules, node)) limit_breadth(rules, from, example, node);
  while (!sphere_node_ended(rules, node)) {
    closed |= sieve_newcomers(rules, from, example, node);
    if (!closed || node->repeats == MOST_REPEATS || sphere_node_ended(rules, node)) return;
    node->repeats++;
    closed = sieve_witnesses(rules, node, NO_EXAMPLE, node);
  }
}

void sphere_root(const SphereRules *rules, size_t points, SphereNode *root) {
  root->rows = rules->rows;
  root->ends[1] = rules->witnesses, root->ends[2] = rules->rows.count;
  Sample within = rules->within;
  for (size_t b = 0; b < 2; b++) {
    bits_fill(root->open.with[b], points);
    for (size_t w = 0; within.support && w < rules->rows.words; w++)
      root->open.with[b][w] &= within.support[w] & (b ? within.labels[w] : ~within.labels[w]);
  }
  apply_rules(rules, root, NO_EXAMPLE, root);
}

/* Most children end at once, so the long lists of fitting rows are copied last. */
HOT Status sphere_child(Arena *arena, const SphereRules *rules, const SphereNode *parent,
                        Example example, SphereNode *node) {
  node->rows.count = 0;
  TRY(column_major_reserve(arena, &node->rows, end_of_fitting(parent)));
  for (size_t w = 0; w < 2 * rules->rows.words; w++)
    node->open.with[0][w] = parent->open.with[0][w];
  open_close(node->open, example);
  open_close(node->open, example ^ 1);
  apply_rules(rules, parent, example, node);
  if (sphere_node_ended(rules, node)) return DIMSAT_OK;
  RowFilter filter = sieve_for(rules, node, example, 0);
  for (size_t j = node->depth; j < node->depth + 2; j++) {
    filter_rows(&filter, &parent->rows, parent->ends[j - 1], parent->ends[j], &node->rows);
    node->ends[j + 1] = node->rows.count;
  }
  return DIMSAT_OK;
}
