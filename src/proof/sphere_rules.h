/* The nodes of a sphere tree, with the rules that the checker applies unasked. A counterexample has
 * `least` to `most` examples, is fitted by none of the rows, and has for each example a witness: a
 * row that disagrees with that example alone. docs/proofs.md argues the rules. */
#ifndef DIMSAT_PROOF_SPHERE_RULES_H
#define DIMSAT_PROOF_SPHERE_RULES_H

#include "search/open.h"
#include "search/row_filter.h"

typedef struct {
  ColumnMajor rows;
  size_t witnesses; /* the first rows may be witnesses */
  size_t least, most;
  Sample within; /* optional: the only examples to use */
  Word *seen;    /* scratch, of twice a row's words */
} SphereRules;

typedef struct {
  size_t depth; /* the breadth of the node's sample */
  /* List j is rows ends[j] to ends[j + 1]. There is one for each example, with its witnesses so
   * far; then come the possible witnesses that fit the sample, and then the other rows that do. */
  ColumnMajor rows;
  size_t *ends;
  Open open;
  size_t repeats; /* the rounds of the rules after the first, each of which is a step */
  bool done;
} SphereNode;

INLINE size_t first_fitting(const SphereNode *node) { return node->ends[node->depth]; }
INLINE size_t end_of_fitting(const SphereNode *node) { return node->ends[node->depth + 2]; }

Status sphere_node_new(Arena *arena, const SphereRules *rules, size_t depth, SphereNode *node);
void sphere_root(const SphereRules *rules, size_t points, SphereNode *root);
/* Makes `node`, which is one deeper, the parent's child by this example. */
Status sphere_child(Arena *arena, const SphereRules *rules, const SphereNode *parent,
                    Example example, SphereNode *node);
bool sphere_node_ended(const SphereRules *rules, const SphereNode *node);

#endif
