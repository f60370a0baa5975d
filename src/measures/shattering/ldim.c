/* The Littlestone dimension: the greatest depth of a mistake tree, which is a full binary tree of
 * points with a target that agrees with each branch.
 *
 * With every hypothesis allowed, q equivalence queries lose just when some point has two labels
 * that both lose q - 1, and no queries always lose. That is the recursion for a mistake tree of
 * depth q. So ldim is the value of that game less the final "yes", and its obstacles are the tree.
 */
#include "encodings/unknown_class/quantity.h"
#include "measures/laws/additive.h"
#include "measures/narrowing.h"
#include "measures/queries/game_measure.h"
#include "measures/shattering/ldim_proof.h"

static Status choose_node(Analysis *analysis, void *game, const TreePlace *place, TreeNode *node) {
  (void)analysis;
  if (!place->budget) {
    tree_make_leaf(place, NODE_TARGET, node);
    return DIMSAT_OK;
  }
  node->kind = NODE_POINT;
  return game_obstacle(game, place->space, place->budget, &node->subject);
}

static const GameMeasure LDIM_GAME = {.queries = QUERIES_EQ,
                                      .uncounted_queries = 1,
                                      .tree_shows_lower = true,
                                      .choose_node = choose_node};

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return game_measure_narrow(&LDIM_GAME, analysis, goal, result);
}

static bool node_is_legal(const TreePlace *place, const TreeNode *node) {
  if (place->budget) return node->kind == NODE_POINT && node->children == 2;
  return node->kind == NODE_TARGET && bit_get(place->space, node->subject);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  const Tree *tree = &result->witness.tree;
  size_t depth = (size_t)result->lower.numerator;
  if (!tree->count) return depth == 0;
  return tree_check(scratch, cls, LDIM_GAME.queries, node_is_legal, depth, tree);
}

static const Inequality LDIM_INEQUALITIES[] = {{.lesser = &VC, .greater = &LDIM}, {0}};

const Measure LDIM = {
    .name = "ldim",
    .known_as = "ld littlestone",
    .summary = "Littlestone dimension",
    .group = MEASURES_OF_SHATTERING,
    .cost = 30,
    .inequalities = LDIM_INEQUALITIES,
    .bound = bound_by_halving,
    .narrow = narrow,
    .product_law = adds_with_tree,
    .legend = {.tree = "mistake tree, with a target at each leaf", .point_verb = "show"},
    .check = check,
    .unknown_class = &UNKNOWN_LDIM,
    .prove_lower = ldim_prove_lower,
    .prove_upper = ldim_prove_upper,
};
