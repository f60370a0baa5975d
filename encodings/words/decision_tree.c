/* A decision tree of at most m leaves on n variables agrees with the words. It has up to m - 1
 * tests, which hang in slots: slot 0 is the root, and slot 2t + 1 + b is the branch of test t for
 * the value b. A slot that holds no test is a leaf.
 *
 * Variables: holds(t, s) for s <= 2t, where column 2t + 1 means that test t is not used;
 * reads(t, i); inner(s); label(s); and, for each word, enters(s) and meets(t).
 * Clauses: a test has exactly one place and one variable, and a slot is inner exactly if it holds a
 * test. A word enters slot 0, meets the test in any slot that it enters, and then enters the
 * branch for its value. A slot that it enters is inner or has its label.
 * Size: O(m^2 + mn) clauses, and 3m variables and O(m^2) clauses for a word.
 * Why it is right: a test hangs only below earlier ones, so following the first test in each slot
 * gives a tree, and each word enters the slots along its path. Any tree can be numbered so.
 *
 * Symmetry: the tests are numbered breadth first, so their slots rise and the unused come last. No
 * test of a smallest tree has two equal leaves, or reads the variable of its parent. */
#include "encodings/words/encoding.h"

typedef struct {
  Cnf *cnf;
  WordEncodingOptions options;
  size_t tests, slots;
  Block holds, reads, inner, label;
} TreeEncoder;

static size_t branch(size_t test, bool value) { return 2 * test + 1 + value; }
/* In breadth-first order the tests before t fill t of the slots before it. */
static size_t first_slot(const TreeEncoder *tree, size_t test) {
  return tree->options.break_symmetry ? test : 0;
}

static Literal holds(const TreeEncoder *tree, size_t test, size_t slot) {
  bool possible = slot >= first_slot(tree, test) && slot <= 2 * test;
  return possible ? block_cell(tree->holds, test, slot) : LITERAL_FALSE;
}

static void place_test(const TreeEncoder *tree, size_t test) {
  choose_one(tree->cnf, tree->holds, test);
  choose_one(tree->cnf, tree->reads, test);
  size_t unused = 2 * test + 1;
  for (size_t slot = 0; slot < tree->slots; slot++)
    if (holds(tree, test, slot) == LITERAL_FALSE && slot != unused)
      CLAUSE(tree->cnf, -block_cell(tree->holds, test, slot));
}

static void define_inner(const TreeEncoder *tree, size_t slot) {
  Literal inner = block_at(tree->inner, slot);
  for (size_t test = 0; test < tree->tests; test++)
    CLAUSE(tree->cnf, -holds(tree, test, slot), inner);
  cnf_add(tree->cnf, -inner);
  for (size_t test = 0; test < tree->tests; test++) cnf_add(tree->cnf, holds(tree, test, slot));
  cnf_end(tree->cnf);
}

/* The test hangs in a later slot than the one before, and does not read its parent's variable. */
static void follow_previous(const TreeEncoder *tree, size_t test) {
  Cnf *cnf = tree->cnf;
  for (size_t slot = test; slot <= 2 * test; slot++) {
    cnf_add(cnf, -holds(tree, test, slot));
    for (size_t before = 0; before < slot; before++) cnf_add(cnf, holds(tree, test - 1, before));
    cnf_end(cnf);
    size_t parent = (slot - 1) / 2;
    for (size_t i = 0; i < tree->options.variables; i++)
      CLAUSE(cnf, -holds(tree, test, slot), -block_cell(tree->reads, test, i),
             -block_cell(tree->reads, parent, i));
  }
}

/* If both branches of the test are leaves, their labels differ. */
static void separate_leaves(const TreeEncoder *tree, size_t test) {
  size_t low = branch(test, false);
  size_t high = branch(test, true);
  for (size_t label = 0; label < 2; label++)
    CLAUSE(tree->cnf, block_at(tree->inner, low), block_at(tree->inner, high),
           literal_if(block_at(tree->label, low), label),
           literal_if(block_at(tree->label, high), label));
}

static Status open_tree(Cnf *cnf, WordEncodingOptions options, void **out) {
  TreeEncoder *tree = NEW(cnf->arena, TreeEncoder, 1);
  assert(options.size >= 1);
  if (!tree) return DIMSAT_NO_MEMORY;
  *out = tree;
  *tree = (TreeEncoder){
      .cnf = cnf, .options = options, .tests = options.size - 1, .slots = 2 * options.size - 1};
  tree->holds = cnf_table(cnf, tree->tests, tree->slots,
                          "row t, column s: test t hangs in slot s, or is unused if s is 2t+1");
  tree->reads =
      cnf_table(cnf, tree->tests, options.variables, "row t, column i: test t reads x(i+1)");
  tree->inner =
      cnf_block(cnf, tree->slots, "slot s (root 0; branch b of test t 2t+1+b) has a test");
  tree->label = cnf_block(cnf, tree->slots, "the label of slot s");
  for (size_t test = 0; test < tree->tests && !cnf->status; test++) {
    place_test(tree, test);
    if (!options.break_symmetry) continue;
    if (test) follow_previous(tree, test);
    separate_leaves(tree, test);
  }
  for (size_t slot = 0; slot < tree->slots && !cnf->status; slot++) define_inner(tree, slot);
  return cnf->status;
}

static void agree_tree(void *encoder, Labelled word, Literal guard) {
  const TreeEncoder *tree = encoder;
  Cnf *cnf = tree->cnf;
  Block enters = auxiliary_block(cnf, tree->slots);
  CLAUSE(cnf, -guard, block_at(enters, 0));
  for (size_t test = 0; test < tree->tests && !cnf->status; test++) {
    Literal meets = cnf_fresh(cnf);
    for (size_t slot = first_slot(tree, test); slot <= 2 * test; slot++)
      CLAUSE(cnf, -block_at(enters, slot), -holds(tree, test, slot), meets);
    for (size_t value = 0; value < 2; value++) {
      cnf_add(cnf, -meets);
      cnf_add(cnf, block_at(enters, branch(test, value)));
      for (size_t i = 0; i < tree->options.variables; i++)
        if (letter_at(word.letters, i) != value) cnf_add(cnf, block_cell(tree->reads, test, i));
      cnf_end(cnf);
    }
  }
  for (size_t slot = 0; slot < tree->slots; slot++)
    CLAUSE(cnf, -block_at(enters, slot), block_at(tree->inner, slot),
           literal_if(block_at(tree->label, slot), word.label));
}

/* The first test that hangs in the slot, or NONE. Test t has the slots up to 2t. */
static size_t test_in_slot(const TreeEncoder *tree, Model model, size_t slot) {
  for (size_t test = (slot + 1) / 2; test < tree->tests; test++)
    if (chosen_one(model, tree->holds, test) == slot) return test;
  return NONE;
}

/* Nodes are made breadth first. */
static Status decode_tree(const void *encoder, Arena *arena, Model model, Representation *out) {
  const TreeEncoder *tree = encoder;
  VECTOR(size_t) slots = {0}; /* by node */
  representation_clear(out);
  TRY(PUSH(arena, slots, 0));
  for (size_t at = 0; at < slots.count; at++) {
    size_t test = test_in_slot(tree, model, slots.at[at]);
    RepresentationNode node = node_leaf(model_holds(model, block_at(tree->label, slots.at[at])));
    if (test != NONE) {
      node.variable = chosen_one(model, tree->reads, test);
      for (size_t value = 0; value < 2; value++) {
        node.next[value] = slots.count;
        TRY(PUSH(arena, slots, branch(test, value)));
      }
    }
    TRY(PUSH(arena, out->nodes, node));
  }
  arena_release(arena, slots.at);
  out->size = (out->nodes.count + 1) / 2;
  return DIMSAT_OK;
}

const WordEncoding TREE_ENCODING = {.open = open_tree, .agree = agree_tree, .decode = decode_tree};
