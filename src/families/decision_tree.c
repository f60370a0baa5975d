/* Decision trees. A smallest tree does not test its root's variable again, so it joins two smallest
 * trees of functions that ignore that variable. */
#include "base/pace.h"
#include "families/combine.h"
#include "families/counts.h"
#include "families/literals.h"

#include <math.h>

/* Functions, by their indices in the listing. */
typedef VECTOR(size_t) Subtrees;

typedef struct {
  Arena *scratch;
  Listing *listing;
  size_t n;
  Rows literals;
  Word *row;          /* room to work in */
  Subtrees *ignoring; /* see `ignoring` below */
} TreeLister;

/* The functions of this size that do not depend on this variable. */
static Subtrees *ignoring(const TreeLister *lister, size_t leaves, size_t variable) {
  return &lister->ignoring[leaves * lister->n + variable];
}

/* Files the functions of the current size, from `first` on, under the variables that they ignore.
 */
static Status file_subtrees(TreeLister *lister, size_t first) {
  const Listing *listing = lister->listing;
  for (size_t i = first; i < listing_count(listing); i++) {
    TRY(pace_step(lister->scratch->run, i, lister->n * lister->literals.words));
    for (size_t variable = 0; variable < lister->n; variable++) {
      if (depends_on_variable(&lister->literals, variable, listing_row(listing, i), lister->row))
        continue;
      Subtrees *subtrees = ignoring(lister, listing->size, variable);
      TRY(PUSH(lister->scratch, *subtrees, i));
    }
  }
  return DIMSAT_OK;
}

/* Adds the trees of the current size with this root, and these many leaves where it is true. */
static Status join_subtrees(TreeLister *lister, size_t variable, size_t leaves_if_true) {
  Listing *listing = lister->listing;
  Word *row = lister->row;
  size_t words = lister->literals.words;
  const Word *test = literal_row(&lister->literals, variable, false);
  Subtrees if_true = *ignoring(lister, leaves_if_true, variable);
  Subtrees if_false = *ignoring(lister, listing->size - leaves_if_true, variable);
  for (size_t i = 0; i < if_true.count; i++)
    for (size_t j = 0; j < if_false.count; j++) {
      const Word *yes = listing_row(listing, if_true.at[i]);
      const Word *no = listing_row(listing, if_false.at[j]);
      for (size_t w = 0; w < words; w++) row[w] = (yes[w] & test[w]) | (no[w] & ~test[w]);
      TRY(listing_queue(listing, row));
    }
  return listing_flush(listing);
}

static Status list_trees(Arena *scratch, const Request *request, Listing *listing) {
  if (!request->bound) return DIMSAT_OK;
  TreeLister lister = {.scratch = scratch, .listing = listing, .n = request->n};
  TRY(literal_rows(scratch, request->n, &lister.literals));
  lister.row = NEW(scratch, Word, lister.literals.words);
  lister.ignoring = NEW(scratch, Subtrees, request->bound * request->n);
  if (!lister.row || !lister.ignoring) return DIMSAT_NO_MEMORY;

  TRY(listing_next_size(listing)); /* a constant has one leaf */
  TRY(list_constants(scratch, listing));
  size_t first_of_size = 0;
  while (listing->size < request->bound) {
    TRY(file_subtrees(&lister, first_of_size));
    first_of_size = listing_count(listing);
    TRY(listing_next_size(listing));
    for (size_t leaves_if_true = 1; leaves_if_true < listing->size; leaves_if_true++)
      for (size_t variable = 0; variable < request->n; variable++)
        TRY(join_subtrees(&lister, variable, leaves_if_true));
  }
  return DIMSAT_OK;
}

/* A leaf for each word. */
static size_t greatest_tree(size_t n) { return word_bit(n); }

/* A decision list is a tree, and so is the table of a junta. From above, count the trees: with t
 * tests there are Catalan(t) shapes, n^t choices of variables and 2^(t + 1) of labels. */
static Census census(const Request *request) {
  size_t leaves = request->bound;
  size_t n = request->n;
  if (!leaves) return census_exact(0);
  double trees = 0;
  for (size_t tests = 0; tests < leaves && isfinite(trees); tests++) {
    double shapes = binomial(2 * (double)tests, tests) / (double)(tests + 1);
    trees += 2 * shapes * pow(2 * (double)n, (double)tests);
  }
  double lists = count_decision_lists(n, leaves - 1, false);
  double juntas = count_juntas(n, (size_t)ilogb((double)leaves));
  return (Census){.least = fmax(lists, juntas), .most = trees};
}

const Family family_decision_tree = {
    .name = "decision-tree",
    .summary = "decision trees on n variables; size: leaves",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .joins_halves = true,
    .greatest_size = greatest_tree,
    .census = census,
    .list = list_trees,
};
