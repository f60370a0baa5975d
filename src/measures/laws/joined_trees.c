/* Joins trees of queries. A node of the product's tree stands for a node in each factor's. If one
 * of those asks for a point, so does it. Otherwise it is the target, or proposes the hypothesis,
 * that they make together. An answer moves on in the factor of its point. */
#include "measures/laws/joined.h"
#include "measures/queries/tree.h"
#include <stdlib.h>

/* A node's child. */
typedef struct {
  Example answer;
  size_t factor, node; /* where the answer leads */
} JoinedAnswer;

typedef struct {
  Arena *scratch;
  AnalysedParts *factors;
  Tree *factor_trees;
  RowSet hypotheses;
  Tree *tree;
  VECTOR(size_t) places; /* for each node of the tree in turn, its node in each factor */
  VECTOR(JoinedAnswer) answers;
} TreeJoin;

/* A factor with a single target needs no search, and so has no tree of its own. */
static Status find_factor_tree(TreeJoin *join, const Measure *measure, size_t factor) {
  const Class *cls = &join->factors->decomposition.parts[factor].cls;
  Tree *tree = &join->factor_trees[factor];
  *tree = part_result(join->factors, factor, measure)->witness.tree;
  if (tree->count || cls->targets.count > 1) return DIMSAT_OK;
  TreeNode only_target = {.kind = NODE_HYPOTHESIS, .row = rows_at(&cls->targets, 0)};
  return PUSH(join->scratch, *tree, only_target);
}

static const TreeNode *factor_node(const TreeJoin *join, size_t node, size_t factor) {
  size_t place = join->places.at[node * join->factors->decomposition.count + factor];
  return &join->factor_trees[factor].at[place];
}

/* The first factor whose node is of this kind, or NONE. */
static size_t factor_with(const TreeJoin *join, size_t node, NodeKind kind) {
  for (size_t f = 0; f < join->factors->decomposition.count; f++)
    if (factor_node(join, node, f)->kind == kind) return f;
  return NONE;
}

static Status collect_answers(TreeJoin *join, size_t node, size_t factor) {
  const TreeNode *asking = factor_node(join, node, factor);
  const size_t *points = join->factors->decomposition.parts[factor].points;
  for (size_t child = asking->first_child; child < asking->first_child + asking->children;
       child++) {
    Example answer = join->factor_trees[factor].at[child].answer;
    Example lifted = example_of(points[example_point(answer)], example_label(answer));
    TRY(PUSH(join->scratch, join->answers,
             (JoinedAnswer){.answer = lifted, .factor = factor, .node = child}));
  }
  return DIMSAT_OK;
}

/* Gives the node the row that the factors' rows make, and sets `index` to its place in H. A
 * prediction's row matters only at its point, so any target will do for a factor without one. */
static Status join_rows(TreeJoin *join, size_t node, size_t *index) {
  Analysis *whole = join->factors->whole;
  Word *row = NEW(&whole->arena, Word, whole->cls->words);
  if (!row) return DIMSAT_NO_MEMORY;
  bits_copy(row, rows_at(&whole->cls->targets, 0), whole->cls->words);
  for (size_t f = 0; f < join->factors->decomposition.count; f++) {
    const Word *own = factor_node(join, node, f)->row;
    if (own) part_lift_row(&join->factors->decomposition.parts[f], own, row);
  }
  *index = rowset_find(&join->hypotheses, row);
  join->tree->at[node].row = *index == NONE ? row : rows_at(&whole->cls->hypotheses, *index);
  if (*index != NONE) arena_release(&whole->arena, row);
  return DIMSAT_OK;
}

static int by_answer(const void *a, const void *b) {
  Example first = ((const JoinedAnswer *)a)->answer, second = ((const JoinedAnswer *)b)->answer;
  return (first > second) - (first < second);
}

static Status add_children(TreeJoin *join, size_t node) {
  size_t factors = join->factors->decomposition.count;
  join->tree->at[node].first_child = join->tree->count;
  join->tree->at[node].children = join->answers.count;
  for (size_t i = 0; i < join->answers.count; i++) {
    JoinedAnswer answer = join->answers.at[i];
    TreeNode child = {.kind = NODE_OMITTED, .answer = answer.answer};
    TRY(PUSH(&join->factors->whole->arena, *join->tree, child));
    for (size_t f = 0; f < factors; f++) {
      size_t place = f == answer.factor ? answer.node : join->places.at[node * factors + f];
      TRY(PUSH(join->scratch, join->places, place));
    }
  }
  return DIMSAT_OK;
}

static Status ask_point(TreeJoin *join, size_t node, size_t factor) {
  const TreeNode *asking = factor_node(join, node, factor);
  size_t index;
  if (asking->row) TRY(join_rows(join, node, &index));
  join->tree->at[node].kind = NODE_POINT;
  join->tree->at[node].subject = join->factors->decomposition.parts[factor].points[asking->subject];
  return collect_answers(join, node, factor);
}

static Status name_concept(TreeJoin *join, size_t node) {
  TreeNode *joined = &join->tree->at[node];
  TRY(join_rows(join, node, &joined->subject));
  joined->kind = factor_node(join, node, 0)->kind;
  for (size_t f = 0; f < join->factors->decomposition.count; f++)
    TRY(collect_answers(join, node, f));
  if (join->answers.count)
    qsort(join->answers.at, join->answers.count, sizeof *join->answers.at, by_answer);
  return DIMSAT_OK;
}

/* It stays omitted if what comes next is omitted in a factor. */
static Status join_node(TreeJoin *join, size_t node) {
  size_t asking = factor_with(join, node, NODE_POINT);
  if (asking == NONE && factor_with(join, node, NODE_OMITTED) != NONE) return DIMSAT_OK;
  join->answers.count = 0;
  TRY(asking == NONE ? name_concept(join, node) : ask_point(join, node, asking));
  return add_children(join, node);
}

Status join_trees(Arena *scratch, AnalysedParts *factors, Result *joined) {
  const Class *cls = factors->whole->cls;
  Tree *tree = &joined->witness.tree;
  TreeJoin join = {.scratch = scratch,
                   .factors = factors,
                   .factor_trees = NEW(scratch, Tree, factors->decomposition.count),
                   .tree = tree};
  if (!join.factor_trees) return DIMSAT_NO_MEMORY;
  for (size_t f = 0; f < factors->decomposition.count; f++) {
    TRY(find_factor_tree(&join, joined->measure, f));
    if (!join.factor_trees[f].count) return DIMSAT_OK;
    TRY(PUSH(scratch, join.places, 0));
  }
  TRY(rowset_over(scratch, &cls->hypotheses, &join.hypotheses));
  TRY(PUSH(&factors->whole->arena, *tree, (TreeNode){.kind = NODE_OMITTED}));
  size_t affordable_nodes = tree_affordable_nodes(cls);
  for (size_t node = 0; node < MIN(tree->count, affordable_nodes); node++) {
    if (tree->count >= WITNESS_LIMIT) break;
    TRY(join_node(&join, node));
  }
  return DIMSAT_OK;
}
