/* Each rule is one pass of the row filter. Most children end at once, so the rules read the
 * parent's fitting rows with the new example required, and those long lists are copied last. */
#include "proof/sphere_rules.h"

#include "base/tuning/proof.h"

/* Where a node's rows come from: those of its parent that have the example. The root is its own
 * source, with NO_EXAMPLE. */
typedef struct {
  const SphereNode *node;
  Example example;
} SphereSource;

Status sphere_node_new(Arena *arena, const SphereRules *rules, size_t depth, SphereNode *node) {
  size_t words = rules->rows.words;
  *node = (SphereNode){
      .depth = depth, .rows = {.words = words}, .candidate_ends = NEW(arena, size_t, depth)};
  if (!node->candidate_ends) return DIMSAT_NO_MEMORY;
  return open_new(arena, words, &node->open);
}

HOT bool sphere_node_ended(const SphereRules *rules, const SphereNode *node) {
  if (node->done) return true;
  return node->depth + open_points(node->open, rules->rows.words) < rules->least;
}

/* t = max(0, least - breadth). */
INLINE size_t examples_needed(const SphereRules *rules, const SphereNode *node) {
  return rules->least - MIN(rules->least, node->depth);
}

/* Filters for the source's rows in the span that agree with at least `least` of the node's open
 * examples. Returns their number, and leaves their examples in `seen`. */
INLINE size_t filter_source(const SphereRules *rules, SphereSource source, RowSpan span,
                            const SphereNode *node, size_t least, ColumnMajor *to) {
  RowFilter filter =
      open_agreement_filter(node->open, source.example, least, rules->seen, rules->rows.words);
  return filter_rows(&filter, &source.node->rows, span.begin, span.end, to);
}

/* For each example of the sample, closes those that none of its candidates has. The source may be
 * the node itself. Returns whether it closes any. */
INLINE bool apply_candidate_rule(const SphereRules *rules, SphereSource source, SphereNode *node) {
  if (!node->depth) return false;
  bool closed = false;
  size_t needed = examples_needed(rules, node);
  RowSpan span = {0, 0};
  node->rows.count = 0;
  for (size_t i = 0; i < node->depth; i++) {
    if (i < source.node->depth) {
      span = (RowSpan){span.end, source.node->candidate_ends[i]};
    } else {
      /* The last example is new, and its candidates are the newcomers that it refutes. */
      span = source.node->newcomers;
      source.example ^= 1;
    }
    filter_source(rules, source, span, node, needed, &node->rows);
    node->candidate_ends[i] = node->rows.count;
    closed |= open_keep_only(node->open, rules->seen, rules->rows.words);
    if (sphere_node_ended(rules, node)) break;
  }
  return closed;
}

/* Each example to come needs a newcomer of its own that disagrees with it, and if there are two,
 * one that agrees. Returns whether that closes any. */
INLINE bool apply_newcomer_rules(const SphereRules *rules, SphereSource source, SphereNode *node) {
  size_t words = rules->rows.words;
  size_t needed = examples_needed(rules, node);
  size_t least_agreeing = needed ? needed - 1 : 0;
  size_t usable = filter_source(rules, source, source.node->newcomers, node, least_agreeing, NULL);
  node->done = usable < needed;
  bool closed = open_keep_only(node->open, opposite_examples(rules->seen), words);
  if (needed >= 2) closed |= open_keep_only(node->open, rules->seen, words);
  return closed;
}

/* When one more example is allowed, it must refute every fitting row. When none is, none may fit.
 */
INLINE void apply_breadth_rules(const SphereRules *rules, SphereSource source, SphereNode *node) {
  if (node->depth + 1 < rules->most) return;
  size_t fitting = filter_source(rules, source, sphere_node_fitting(source.node), node, 0, NULL);
  size_t least_breadth = fitting ? node->depth + 1 : node->depth;
  node->done = least_breadth > rules->most;
  for (size_t label = 0; label < 2; label++)
    for (size_t w = 0; w < rules->rows.words; w++)
      node->open.with[label][w] &= ~rules->seen.with[label][w];
}

/* A round of the rules, and further ones while they close something. */
INLINE void apply_rules(const SphereRules *rules, SphereSource source, SphereNode *node) {
  node->repeats = 0;
  node->done = false;
  bool closed = apply_candidate_rule(rules, source, node);
  if (!sphere_node_ended(rules, node)) apply_breadth_rules(rules, source, node);
  while (!sphere_node_ended(rules, node)) {
    closed |= apply_newcomer_rules(rules, source, node);
    if (!closed || node->repeats == SPHERE_MOST_REPEATS) return;
    if (sphere_node_ended(rules, node)) return;
    node->repeats++;
    closed = apply_candidate_rule(rules, (SphereSource){node, NO_EXAMPLE}, node);
  }
}

void sphere_root(const SphereRules *rules, size_t points, SphereNode *root) {
  assert(root->depth == 0);
  root->rows = rules->rows;
  root->newcomers = (RowSpan){0, rules->possible_witnesses};
  root->others = (RowSpan){rules->possible_witnesses, rules->rows.count};
  open_fill(root->open, points);
  Sample within = rules->within;
  if (within.support)
    for (size_t label = 0; label < 2; label++)
      for (size_t w = 0; w < rules->rows.words; w++)
        root->open.with[label][w] &= within.support[w] & word_with_label(within.labels[w], label);
  apply_rules(rules, (SphereSource){root, NO_EXAMPLE}, root);
}

HOT void sphere_repeat(const SphereRules *rules, SphereNode *node) {
  apply_rules(rules, (SphereSource){node, NO_EXAMPLE}, node);
  node->repeats++;
}

/* Appends the source's rows in the span, and returns where they lie. */
INLINE RowSpan copy_fitting(const SphereRules *rules, SphereSource source, RowSpan span,
                            SphereNode *node) {
  size_t begin = node->rows.count;
  filter_source(rules, source, span, node, 0, &node->rows);
  return (RowSpan){begin, node->rows.count};
}

HOT Status sphere_child(Arena *arena, const SphereRules *rules, const SphereNode *parent,
                        Example example, SphereNode *node) {
  ASSERT_HOT(node->depth == parent->depth + 1 && open_has(parent->open, example));
  node->rows.count = 0;
  TRY(column_major_reserve(arena, &node->rows, parent->others.end));
  open_copy(node->open, parent->open, rules->rows.words);
  open_close_point(node->open, example_point(example));
  SphereSource source = {parent, example};
  apply_rules(rules, source, node);
  if (sphere_node_ended(rules, node)) return DIMSAT_OK;
  node->newcomers = copy_fitting(rules, source, parent->newcomers, node);
  node->others = copy_fitting(rules, source, parent->others, node);
  return DIMSAT_OK;
}
