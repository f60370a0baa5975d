#include "measures/queries/tree.h"

#include "measures/narrowing.h"
#include "measures/targets.h"

/* A node costs a pass over the labels, so in a large class a tree gets fewer of them. Nor may a
 * strategy search for long: the game has skipped the positions that are images of others. */
enum { TREE_WORDS = 1 << 27, STRATEGY_POSITIONS = 200000 };

/* Follows a tree in breadth-first order, with the targets that reach each node. */
typedef struct {
  Arena *arena;
  const Rows *columns;
  struct Link {
    size_t parent, depth;
  } * links;
  size_t link_capacity;
  Word *space;
} Tracer;

static Status tracer_open(Arena *arena, const Rows *columns, Tracer *out) {
  *out = (Tracer){.arena = arena, .columns = columns, .space = NEW(arena, Word, columns->words)};
  if (!out->space) return DIMSAT_NO_MEMORY;
  TRY(arena_grow(arena, &out->links, &out->link_capacity, 64, sizeof *out->links));
  out->links[0] = (struct Link){NONE, 0};
  return DIMSAT_OK;
}

static Status link_child(Tracer *tracer, size_t parent, size_t child) {
  if (child >= tracer->link_capacity)
    TRY(arena_grow(tracer->arena, &tracer->links, &tracer->link_capacity, child + 1,
                   sizeof *tracer->links));
  tracer->links[child] = (struct Link){parent, tracer->links[parent].depth + 1};
  return DIMSAT_OK;
}

static Word having(const Tracer *tracer, Example example, size_t w) {
  return tracer->space[w] &
         (rows_at(tracer->columns, example_point(example))[w] ^ (example_label(example) - (Word)1));
}

static void trace(Tracer *tracer, const Tree *tree, size_t node) {
  bits_fill(tracer->space, tracer->columns->width);
  for (; node; node = tracer->links[node].parent)
    for (size_t w = 0; w < tracer->columns->words; w++)
      tracer->space[w] = having(tracer, tree->at[node].answer, w);
}

/* The least answer from `from` on that some target gives to the node's query, or NONE. */
static size_t next_answer(const Tracer *tracer, const TreeNode *node, size_t from) {
  bool membership = node->kind == NODE_POINT;
  size_t end = 2 * (membership ? node->subject + 1 : tracer->columns->count);
  for (size_t e = MAX(from, membership ? 2 * node->subject : 0); e < end; e++) {
    if (!membership && bit_get(node->row, e / 2) == e % 2) continue;
    for (size_t w = 0; w < tracer->columns->words; w++)
      if (having(tracer, (Example)e, w)) return e;
  }
  return NONE;
}

static Status choose_query(Analysis *analysis, Game *game, const Word *space, size_t budget,
                           TreeNode *node) {
  const Class *cls = analysis->cls;
  Move move;
  TRY(game_move(game, space, budget, &move));
  node->kind = move.row ? NODE_HYPOTHESIS : NODE_POINT;
  node->subject = move.row ? move.hypothesis : move.point;
  if (!move.row) return DIMSAT_OK;
  Word *row = move.hypothesis == NONE ? NEW(&analysis->arena, Word, cls->words)
                                      : rows_at(&cls->hypotheses, move.hypothesis);
  if (!row) return DIMSAT_NO_MEMORY;
  if (move.hypothesis == NONE) bits_copy(row, move.row, cls->words);
  node->row = row;
  return DIMSAT_OK;
}

static Status grow(Arena *scratch, Analysis *analysis, Game *game, TreeKind kind, size_t height,
                   Tree *tree) {
  const Class *cls = analysis->cls;
  const Rows *columns;
  Tracer tracer;
  TRY(targets_columns(analysis, &columns));
  TRY(tracer_open(scratch, columns, &tracer));
  TRY(PUSH(&analysis->arena, *tree, (TreeNode){.kind = NODE_OMITTED}));
  size_t affordable = TREE_WORDS / (cls->points * words_for(cls->hypotheses.count)) + 1;
  game_allow(game, MIN(STRATEGY_POSITIONS, affordable));
  for (size_t i = 0; i < tree->count; i++) {
    if (tree->count >= WITNESS_LIMIT || i >= affordable) break;
    trace(&tracer, tree, i);
    TreeNode node = {.kind = NODE_POINT, .answer = tree->at[i].answer, .first_child = tree->count};
    size_t budget = height - tracer.links[i].depth;
    bool single = bits_count(tracer.space, columns->words) == 1;
    if (kind == TREE_MISTAKES ? !budget : single) {
      node.subject = bits_next(tracer.space, columns->words, 0);
      node.row = rows_at(&cls->targets, node.subject);
      node.kind = kind == TREE_MISTAKES || kind == TREE_IDENTIFYING ? NODE_TARGET : NODE_HYPOTHESIS;
      tree->at[i] = node;
      continue;
    }
    TRY(kind == TREE_MISTAKES ? game_obstacle(game, tracer.space, budget, &node.subject)
                              : choose_query(analysis, game, tracer.space, budget, &node));
    if (node.kind == NODE_POINT && node.subject == NONE) break;
    for (size_t e = 0; (e = next_answer(&tracer, &node, e)) != NONE; e++, node.children++) {
      TRY(link_child(&tracer, i, tree->count));
      TRY(PUSH(&analysis->arena, *tree, (TreeNode){.kind = NODE_OMITTED, .answer = (Example)e}));
    }
    tree->at[i] = node;
  }
  return DIMSAT_OK;
}

Status tree_keep(Analysis *analysis, Game *game, TreeKind kind, size_t height, Result *result) {
  Arena scratch = arena_open(analysis->run);
  Tree tree = {0};
  Status status = grow(&scratch, analysis, game, kind, height, &tree);
  arena_close(&scratch);
  arena_release(&analysis->arena, status ? tree.at : result->witness.tree.at);
  if (!status) result->witness.tree = tree;
  return status;
}

static bool node_is_legal(const Class *cls, const Tracer *tracer, const TreeNode *node,
                          TreeKind kind, size_t budget) {
  switch (node->kind) {
  case NODE_POINT:
    return budget && kind != TREE_PROPOSING && (kind != TREE_MISTAKES || node->children == 2);
  case NODE_HYPOTHESIS:
    return budget && (kind == TREE_PROPOSING || kind == TREE_MIXED) &&
           (node->subject == NONE ? cls->all_hypotheses
                                  : node->row == rows_at(&cls->hypotheses, node->subject));
  case NODE_TARGET:
    return bit_get(tracer->space, node->subject) &&
           (kind == TREE_MISTAKES ? !budget
                                  : kind == TREE_IDENTIFYING &&
                                        bits_count(tracer->space, tracer->columns->words) == 1);
  default: return true;
  }
}

bool tree_check(Arena *scratch, const Class *cls, const Tree *tree, TreeKind kind, size_t height) {
  Rows columns;
  Tracer tracer;
  if (!tree->count) return kind != TREE_MISTAKES || !height;
  if (rows_transpose(scratch, &cls->targets, &columns) || tracer_open(scratch, &columns, &tracer))
    return false;
  size_t child = 1;
  for (size_t i = 0; i < child; i++) {
    const TreeNode *node = &tree->at[i];
    if (node->kind != NODE_OMITTED) trace(&tracer, tree, i);
    if (!node_is_legal(cls, &tracer, node, kind, height - tracer.links[i].depth)) return false;
    if (node->kind == NODE_TARGET || node->kind == NODE_OMITTED) continue;
    if (node->first_child != child) return false;
    for (size_t e = 0; (e = next_answer(&tracer, node, e)) != NONE; e++, child++)
      if (child == tree->count || tree->at[child].answer != e || link_child(&tracer, i, child))
        return false;
    if (child != node->first_child + node->children) return false;
  }
  return child == tree->count;
}
