/* The nodes of a sphere tree, with the rules that the checker applies unasked.
 *
 * A counterexample has `least` to `most` examples, is fitted by none of the rows, and has for each
 * example a witness: a row that disagrees with that example alone. docs/proofs.md argues the rules
 * and fixes their order. They resemble those of the search for sph, but that is free to change, and
 * these are part of the format. */
#ifndef DIMSAT_PROOF_SPHERE_RULES_H
#define DIMSAT_PROOF_SPHERE_RULES_H

#include "search/open_rows.h"

typedef struct {
  ColumnMajor rows;
  size_t possible_witnesses; /* so many of them, from the first */
  size_t least, most;
  Sample within; /* optional: the only examples to use */
  Open seen;     /* scratch: the examples of the rows that the last filter kept */
} SphereRules;

typedef struct {
  size_t depth; /* the breadth of the node's sample */
  Open open;

  ColumnMajor rows;
  /* First come lists of the candidates to witness each example, each up to its end here. */
  size_t *candidate_ends;
  /* Then the rows that fit the sample. The first of these may witness an example to come. */
  RowSpan newcomers, others;

  size_t repeats; /* the rounds of the rules after the first, each of which is a step */
  bool done;      /* by a rule or a step */
} SphereNode;

INLINE RowSpan sphere_node_fitting(const SphereNode *node) {
  return (RowSpan){node->newcomers.begin, node->others.end};
}

Status sphere_node_new(Arena *arena, const SphereRules *rules, size_t depth, SphereNode *node);
void sphere_root(const SphereRules *rules, size_t points, SphereNode *root);
/* Makes `node`, which is one deeper, the parent's child by this example. If it has ended at once,
 * its lists are not complete. */
Status sphere_child(Arena *arena, const SphereRules *rules, const SphereNode *parent,
                    Example example, SphereNode *node);
/* Further rounds at a node that has not ended, after examples were closed. `repeats` counts them.
 */
void sphere_repeat(const SphereRules *rules, SphereNode *node);
/* Whether it is done, or has too few open points to reach `least`. */
bool sphere_node_ended(const SphereRules *rules, const SphereNode *node);

#endif
