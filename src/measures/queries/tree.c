/* Growing and checking both go through the nodes in breadth-first order. A node's version space is
 * worked out afresh from the answers above it, so memory does not grow with nodes times targets. */
#include "measures/queries/tree.h"

#include "base/tuning/queries.h"
#include "measures/targets.h"

typedef struct {
  size_t parent;
  size_t spent; /* of the height */
} TreeLink;

typedef struct {
  Arena *arena;
  const Rows *columns;
  size_t height;
  VECTOR(TreeLink) links; /* by node, for those reached so far */
  Word *space;
  TreePlace place; /* of the node last visited */
} TreeWalk;

/* `root` lacks only its space. */
static Status walk_open(Arena *arena, const Rows *columns, TreePlace root, TreeWalk *walk) {
  *walk = (TreeWalk){.arena = arena,
                     .columns = columns,
                     .height = root.budget,
                     .space = NEW(arena, Word, columns->words),
                     .place = root};
  if (!walk->space) return DIMSAT_NO_MEMORY;
  walk->place.space = walk->space;
  return PUSH(arena, walk->links, (TreeLink){.parent = NONE, .spent = 0});
}

/* The child is the next node in breadth-first order. */
static Status walk_add_child(TreeWalk *walk, size_t parent, bool is_first) {
  bool is_free = is_first && walk->place.queries == QUERIES_PREDICTIONS;
  TreeLink link = {.parent = parent, .spent = walk->links.at[parent].spent + !is_free};
  return PUSH(walk->arena, walk->links, link);
}

/* The targets in word w of the space that have the example. */
static Word word_agreeing(const TreeWalk *walk, Example example, size_t w) {
  const Word *ones = rows_at(walk->columns, example_point(example));
  return walk->space[w] & word_with_label(ones[w], example_label(example));
}

static void walk_visit(TreeWalk *walk, const Tree *tree, size_t node) {
  assert(walk->links.at[node].spent <= walk->height);
  walk->place.budget = walk->height - walk->links.at[node].spent;
  bits_fill(walk->space, walk->columns->width);
  for (size_t above = node; above; above = walk->links.at[above].parent)
    for (size_t w = 0; w < walk->columns->words; w++)
      walk->space[w] = word_agreeing(walk, tree->at[above].answer, w);
}

static bool space_fits(const TreeWalk *walk, Example example) {
  for (size_t w = 0; w < walk->columns->words; w++)
    if (word_agreeing(walk, example, w)) return true;
  return false;
}

/* The least example from `from` on that some target gives in answer to the node, or NONE. */
static size_t least_answer(const TreeWalk *walk, const TreeNode *node, size_t from) {
  if (node->kind == NODE_TARGET) return NONE;
  if (node->kind == NODE_POINT) {
    size_t last = example_of(node->subject, true);
    for (size_t e = MAX(from, example_of(node->subject, false)); e <= last; e++)
      if (space_fits(walk, (Example)e)) return e;
    return NONE;
  }
  for (size_t x = example_point((Example)from); x < walk->columns->count; x++) {
    Example counterexample = example_of(x, !bit_get(node->row, x));
    if (counterexample >= from && space_fits(walk, counterexample)) return counterexample;
  }
  return NONE;
}

/* The answer for the child after the one with `previous`, which is NONE for the first child. */
static size_t next_answer(const TreeWalk *walk, const TreeNode *node, size_t previous) {
  if (node->kind != NODE_POINT || walk->place.queries != QUERIES_PREDICTIONS)
    return least_answer(walk, node, previous == NONE ? 0 : previous + 1);
  Example predicted = example_of(node->subject, bit_get(node->row, node->subject));
  if (previous == NONE) return space_fits(walk, predicted) ? predicted : NONE;
  return previous == predicted && space_fits(walk, predicted ^ 1) ? predicted ^ 1 : NONE;
}

/* ---- Growing */

void tree_make_leaf(const TreePlace *place, NodeKind kind, TreeNode *node) {
  const Rows *targets = &place->cls->targets;
  node->kind = kind;
  node->subject = bits_next(place->space, words_for(targets->count), 0);
  node->row = rows_at(targets, node->subject);
}

/* Each child starts as omitted, so the tree is whole wherever the growing ends. */
static Status add_children(Analysis *analysis, TreeWalk *walk, size_t parent, Tree *tree) {
  TreeNode node = tree->at[parent];
  node.first_child = tree->count;
  for (size_t e = next_answer(walk, &node, NONE); e != NONE; e = next_answer(walk, &node, e)) {
    TRY(walk_add_child(walk, parent, !node.children));
    TRY(PUSH(&analysis->arena, *tree, (TreeNode){.kind = NODE_OMITTED, .answer = (Example)e}));
    node.children++;
  }
  tree->at[parent] = node;
  return DIMSAT_OK;
}

size_t tree_affordable_nodes(const Class *cls) {
  size_t words_per_node = cls->points * words_for(cls->hypotheses.count);
  return GAME_TREE_WORDS / words_per_node + 1;
}

static Status grow(Arena *scratch, Analysis *analysis, TreePlan plan, Tree *tree) {
  TreePlace root = {.cls = analysis->cls, .queries = plan.queries, .budget = plan.height};
  const Rows *columns;
  TreeWalk walk;
  TRY(targets_columns(analysis, &columns));
  TRY(walk_open(scratch, columns, root, &walk));
  TRY(PUSH(&analysis->arena, *tree, (TreeNode){.kind = NODE_OMITTED}));
  size_t affordable_nodes = tree_affordable_nodes(analysis->cls);
  for (size_t i = 0; i < tree->count; i++) {
    if (tree->count >= WITNESS_LIMIT || i >= affordable_nodes) break;
    walk_visit(&walk, tree, i);
    TRY(plan.choose(analysis, plan.solver, &walk.place, &tree->at[i]));
    if (tree->at[i].kind == NODE_OMITTED) break;
    TRY(add_children(analysis, &walk, i, tree));
  }
  return DIMSAT_OK;
}

void tree_drop(Analysis *analysis, Result *result) {
  arena_release(&analysis->arena, result->witness.tree.at);
  result->witness.tree = (Tree){0};
}

Status tree_keep(Analysis *analysis, TreePlan plan, Result *result) {
  Tree tree = {0};
  Arena scratch = arena_open(analysis->run);
  Status status = grow(&scratch, analysis, plan, &tree);
  arena_close(&scratch);
  if (status) {
    arena_release(&analysis->arena, tree.at);
    return status;
  }
  tree_drop(analysis, result);
  result->witness.tree = tree;
  return DIMSAT_OK;
}

/* ---- Checking */

/* Whether the next nodes in breadth-first order are this node's children, one for each answer. */
static bool has_its_children(TreeWalk *walk, const Tree *tree, size_t parent) {
  const TreeNode *node = &tree->at[parent];
  if (node->first_child != walk->links.count) return false;
  for (size_t e = next_answer(walk, node, NONE); e != NONE; e = next_answer(walk, node, e)) {
    size_t child = walk->links.count;
    if (child == tree->count || tree->at[child].answer != e) return false;
    if (walk_add_child(walk, parent, child == node->first_child)) return false;
  }
  return walk->links.count == node->first_child + node->children;
}

bool tree_check(Arena *scratch, const Class *cls, Queries queries, TreeNodeTest *is_legal,
                size_t height, const Tree *tree) {
  assert(tree->count);
  TreePlace root = {.cls = cls, .queries = queries, .budget = height};
  Rows columns;
  TreeWalk walk;
  if (rows_transpose(scratch, &cls->targets, &columns)) return false;
  if (walk_open(scratch, &columns, root, &walk)) return false;
  for (size_t i = 0; i < walk.links.count; i++) {
    if (tree->at[i].kind == NODE_OMITTED) continue;
    walk_visit(&walk, tree, i);
    if (!is_legal(&walk.place, &tree->at[i])) return false;
    if (!has_its_children(&walk, tree, i)) return false;
  }
  return walk.links.count == tree->count;
}
