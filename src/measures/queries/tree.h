/* Trees of queries as witnesses: reading one out of a solved game, and checking one.
 *
 * A node that asks has a child for each answer that some target gives, in the order of the
 * examples. That much is common to strategies and mistake trees. What each node may be is the
 * caller's.
 *
 * With QUERIES_PREDICTIONS a node predicts the label that its row has at its point. That answer
 * comes first, and is free. */
#ifndef DIMSAT_MEASURES_QUERIES_TREE_H
#define DIMSAT_MEASURES_QUERIES_TREE_H

#include "measures/analysis.h"
#include "measures/queries/game.h"

/* Where a node stands. */
typedef struct {
  const Class *cls;
  Queries queries;
  const Word *space; /* the targets that agree with the answers on the way here: never none */
  size_t budget;     /* the tree's height, less the answers on the way that are not free */
} TreePlace;

static inline size_t tree_place_size(const TreePlace *place) {
  return bits_count(place->space, words_for(place->cls->targets.count));
}
/* Makes the node a leaf of this kind, for the first target of its space. */
void tree_make_leaf(const TreePlace *place, NodeKind kind, TreeNode *node);

/* Sets the node's kind, subject and row. To cut the tree off, it leaves the node NODE_OMITTED. */
typedef Status TreeNodeChoice(Analysis *analysis, void *solver, const TreePlace *place,
                              TreeNode *node);
typedef struct {
  Queries queries;
  TreeNodeChoice *choose;
  void *solver; /* for `choose` */
  size_t height;
} TreePlan;

/* How many nodes take no longer to work out than a tree is worth. */
size_t tree_affordable_nodes(const Class *cls);
/* Replaces the result's tree, or fails and leaves it as it was. */
Status tree_keep(Analysis *analysis, TreePlan plan, Result *result);
void tree_drop(Analysis *analysis, Result *result);

/* Whether a node that is not omitted may stand here. It must refuse to ask with a budget of 0. */
typedef bool TreeNodeTest(const TreePlace *place, const TreeNode *node);
/* Whether every node of a non-empty tree is legal, and has just the children that it should. */
bool tree_check(Arena *scratch, const Class *cls, Queries queries, TreeNodeTest *is_legal,
                size_t height, const Tree *tree);

#endif
