/* Smallest decision trees by dynamic programming over the sets of words that reach a node:
 *
 *   leaves(S) = 1 if S has one label, and else the least leaves(S | x = 0) + leaves(S | x = 1).
 *
 * Each set has a lower bound on its leaves, and one step either attains that bound or raises it. To
 * refute a split, the side with the smaller bound so far is worked on first, so both stay near half
 * the budget. A decision list is a tree in which every test has a leaf as one side.
 *
 * The sets that occur are all the words within a subcube, so each is determined by its hull, the
 * smallest subcube that holds it. That is the key of the table. */
#include "fitting/method.h"

/* The variables that are 1 in some word, and those that are 0 in some word. */
typedef struct {
  Word ones, zeros;
} WordHull;

/* What is known of the words that reach a node. */
typedef struct {
  WordHull hull;
  size_t lower; /* on the leaves */
  size_t root;  /* the first variable of a tree that attains `lower`, or NONE */
  bool label;   /* for a leaf */
} Subtree;

/* The same as the table stores it, in half the room. */
typedef struct {
  uint32_t lower;
  int32_t root; /* or -1 */
} SubtreeEntry;

typedef struct {
  Arena *arena;
  FittingTurn *turn;
  Words words;
  bool list, monotone;
  size_t most_leaves;
  RowSet hulls;
  VECTOR(SubtreeEntry) entries; /* by index in `hulls` */
} TreeSearch;

/* An estimate for one pass over the words. */
static size_t pass_steps(Words words) { return words.count / 4 + 4; }
static bool is_leaf(const Subtree *subtree) { return subtree->lower == 1; }
static bool is_attained(const Subtree *subtree) {
  return is_leaf(subtree) || subtree->root != NONE;
}
/* Every word sets each bit in one of the two. */
INLINE bool hull_is_empty(WordHull hull) { return !(hull.ones | hull.zeros); }

/* Sets with one or two leaves show in the hulls of their two labels, and are never stored. */
INLINE Subtree subtree_of(const TreeSearch *search, WordHull negative, WordHull positive) {
  Subtree subtree = {
      .hull = {.ones = negative.ones | positive.ones, .zeros = negative.zeros | positive.zeros},
      .lower = 1,
      .root = NONE,
      .label = !hull_is_empty(positive)};
  if (hull_is_empty(negative) || hull_is_empty(positive)) return subtree;

  Word shared = (negative.ones & positive.ones) | (negative.zeros & positive.zeros);
  Word separating = ~shared;
  if (separating) {
    subtree.lower = 2;
    subtree.root = word_first(separating);
    return subtree;
  }

  subtree.lower = 3;
  Word key[] = {subtree.hull.ones, subtree.hull.zeros};
  size_t index = rowset_find(&search->hulls, key);
  if (index == NONE) return subtree;
  SubtreeEntry entry = search->entries.at[index];
  subtree.lower = entry.lower;
  if (entry.root >= 0) subtree.root = (size_t)entry.root;
  return subtree;
}

static Status remember(TreeSearch *search, const Subtree *subtree) {
  Word key[] = {subtree->hull.ones, subtree->hull.zeros};
  size_t index;
  TRY(RESERVE(search->arena, search->entries, search->hulls.rows.count + 1));
  TRY(rowset_add(search->arena, &search->hulls, key, &index));
  int32_t root = subtree->root == NONE ? -1 : (int32_t)subtree->root;
  search->entries.at[index] = (SubtreeEntry){.lower = (uint32_t)subtree->lower, .root = root};
  return DIMSAT_OK;
}

/* sides[b] is for the words in which the variable with this bit is b. With no bit, sides[0] is for
 * them all. */
static void sides_of(TreeSearch *search, Words words, Word variable_bit, Subtree sides[2]) {
  WordHull hulls[2][2] = {0}; /* by side, and by label */
  for (size_t i = 0; i < words.count; i++) {
    Word letters = words.at[i].letters;
    bool side = letters & variable_bit;
    WordHull *hull = &hulls[side][words.at[i].label];
    hull->ones |= letters;
    hull->zeros |= ~letters;
  }
  search->turn->pace.work += pass_steps(words);
  for (size_t side = 0; side < 2; side++)
    sides[side] = subtree_of(search, hulls[side][0], hulls[side][1]);
}

/* A rule of a list has a leaf on the side where it fires, which for a monotone list is side 1. */
static bool split_is_allowed(const TreeSearch *search, const Subtree sides[2]) {
  if (!search->list || is_leaf(&sides[1])) return true;
  return is_leaf(&sides[0]) && !search->monotone;
}

/* Of two that are not both attained. */
static size_t side_to_tighten(const Subtree sides[2]) {
  if (is_attained(&sides[0])) return 1;
  if (is_attained(&sides[1])) return 0;
  return sides[1].lower < sides[0].lower;
}

/* Attains the lower bound of the words' subtree or raises it, unless the turn ends first. Each call
 * has one more variable constant than its caller, so they nest at most 64 deep. */
static Status tighten(TreeSearch *search, Words words, Subtree *subtree) {
  size_t least_over_splits = search->most_leaves + 1;
  Word varying = subtree->hull.ones & subtree->hull.zeros;
  FOR_EACH_BIT (variable, &varying, 1) {
    TRY(turn_spend(search->turn, 0));
    Subtree sides[2];
    sides_of(search, words, word_bit(variable), sides);
    if (!split_is_allowed(search, sides)) continue;
    Words halves[2] = {0}; /* most splits are refuted without them */
    while (sides[0].lower + sides[1].lower <= subtree->lower) {
      if (is_attained(&sides[0]) && is_attained(&sides[1])) {
        subtree->root = variable;
        return remember(search, subtree);
      }
      if (turn_over(search->turn)) return DIMSAT_OK;
      if (!halves[0].at) words_split(words, variable, halves);
      size_t side = side_to_tighten(sides);
      TRY(tighten(search, halves[side], &sides[side]));
    }
    least_over_splits = MIN(least_over_splits, sides[0].lower + sides[1].lower);
  }
  subtree->lower = least_over_splits;
  return remember(search, subtree);
}

/* Appends the nodes to the draft, in preorder and with a leaf first, as a list must be. */
static Status build(TreeSearch *search, Words words, Subtree subtree) {
  assert(is_attained(&subtree));
  Arena *arena = search->turn->arena;
  Representation *tree = search->turn->draft;
  if (is_leaf(&subtree)) return PUSH(arena, tree->nodes, node_leaf(subtree.label));

  size_t at = tree->nodes.count;
  TRY(PUSH(arena, tree->nodes, (RepresentationNode){.variable = subtree.root}));
  Subtree sides[2];
  Words halves[2];
  sides_of(search, words, word_bit(subtree.root), sides);
  words_split(words, subtree.root, halves);
  size_t first = is_leaf(&sides[1]) ? 1 : 0;
  for (size_t i = 0; i < 2; i++) {
    size_t side = first ^ i;
    tree->nodes.at[at].next[side] = tree->nodes.count;
    TRY(build(search, halves[side], sides[side]));
  }
  return DIMSAT_OK;
}

/* A turn starts again from the root, and the table takes it back to where the last one ended. */
static Status advance(void *state, FittingTurn *turn) {
  TreeSearch *search = state;
  Words words = search->words;
  search->turn = turn;
  /* The way back may try every variable at every depth, and must not use up the turn. */
  turn->end += words.length * words.length * pass_steps(words);

  Subtree sides[2];
  sides_of(search, words, 0, sides);
  Subtree whole = sides[0];
  if (!is_attained(&whole)) TRY(tighten(search, words, &whole));
  size_t size = search->list ? whole.lower - 1 : whole.lower;
  turn->lower = MAX(turn->lower, MIN(size, turn->upper));
  if (!is_attained(&whole) || size >= turn->upper) return DIMSAT_OK;

  representation_clear(turn->draft);
  turn->draft->size = size;
  TRY(build(search, words, whole));
  assert(turn->draft->nodes.count == 2 * whole.lower - 1);
  turn->found = true;
  return DIMSAT_OK;
}

static Status open_search(Arena *arena, FittingTask task, void **state) {
  TreeSearch *search = NEW(arena, TreeSearch, 1);
  if (!search) return DIMSAT_NO_MEMORY;
  bool list = task.family->kind == REPRESENTATION_LIST;
  *search = (TreeSearch){.arena = arena,
                         .words = task.words,
                         .list = list,
                         .monotone = task.family->monotone,
                         .most_leaves = list ? task.limit + 1 : task.limit,
                         .hulls = rowset_empty(2 * WORD_BITS)};
  *state = search;
  return DIMSAT_OK;
}

const FittingMethod TREE_SEARCH = {.open = open_search, .advance = advance};
