/* With equivalence queries a branch ends with a hypothesis that has no counterexample. With
 * membership queries alone it ends with the one target that is left. */
#include "measures/queries/strategy.h"

#include "measures/narrowing.h"

/* A listed hypothesis is its row of the class. Any other needs a copy that outlives the game. */
static Status propose(Analysis *analysis, Move move, TreeNode *node) {
  const Class *cls = analysis->cls;
  if (move.hypothesis == NONE) {
    Word *copy = NEW(&analysis->arena, Word, cls->words);
    if (!copy) return DIMSAT_NO_MEMORY;
    bits_copy(copy, move.row, cls->words);
    node->row = copy;
  } else {
    node->row = rows_at(&cls->hypotheses, move.hypothesis);
  }
  node->kind = NODE_HYPOTHESIS;
  node->subject = move.hypothesis;
  return DIMSAT_OK;
}

Status strategy_choose_node(Analysis *analysis, void *game, const TreePlace *place,
                            TreeNode *node) {
  if (tree_place_size(place) == 1) {
    tree_make_leaf(place, place->queries & QUERIES_EQ ? NODE_HYPOTHESIS : NODE_TARGET, node);
    return DIMSAT_OK;
  }
  Move move;
  TRY(game_move(game, place->space, place->budget, &move));
  if (move.row) return propose(analysis, move, node);
  bool gave_up = move.point == NONE;
  if (gave_up) return DIMSAT_OK;
  node->kind = NODE_POINT;
  node->subject = move.point;
  return DIMSAT_OK;
}

static bool proposes_from_h(const Class *cls, const TreeNode *node) {
  if (node->subject == NONE) return cls->all_hypotheses;
  return node->row == rows_at(&cls->hypotheses, node->subject);
}

static bool node_is_legal(const TreePlace *place, const TreeNode *node) {
  if (node->kind == NODE_TARGET) {
    if (place->queries & QUERIES_EQ) return false;
    return tree_place_size(place) == 1 && bit_get(place->space, node->subject);
  }
  if (!place->budget) return false;
  if (node->kind == NODE_POINT) return place->queries & QUERIES_MQ;
  return (place->queries & QUERIES_EQ) && proposes_from_h(place->cls, node);
}

bool strategy_check(Arena *scratch, const Class *cls, Queries queries, const Result *result) {
  const Tree *tree = &result->witness.tree;
  if (!tree->count) return true;
  return tree_check(scratch, cls, queries, node_is_legal, (size_t)result->upper.numerator, tree);
}

void bound_with_yes(const Class *cls, Result *result) {
  bound_by_examples(cls, result);
  result->lower = value_of(1);
  result->upper = value_of(result->upper.numerator + 1);
}
