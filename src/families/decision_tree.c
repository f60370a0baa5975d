/* Decision trees. A smallest tree does not test its root's variable again, so it joins two smallest
 * trees of functions that ignore that variable. */
#include "families/combine.h"

#include <math.h>

typedef VECTOR(size_t) Indices;

typedef struct {
  Arena *scratch;
  Listing *listing;
  Rows literals;
  Word *row;
  size_t n;
  Indices *ignoring; /* at leaves * n + v: the functions of that size that ignore variable v */
} Forest;

static Status sort_by_variable(Forest *forest, size_t first) {
  const Listing *listing = forest->listing;
  for (size_t i = first; i < listing_count(listing); i++) {
    if (i % 256 == 0) TRY(run_poll(forest->scratch->run));
    for (size_t v = 0; v < forest->n; v++) {
      negate_variable(&forest->literals, v, listing_row(listing, i), forest->row);
      if (bits_equal(forest->row, listing_row(listing, i), forest->literals.words))
        TRY(PUSH(forest->scratch, forest->ignoring[listing->size * forest->n + v], i));
    }
  }
  return DIMSAT_OK;
}

static Status join(Forest *forest, const Word *test, Indices if_true, Indices if_false) {
  for (size_t i = 0; i < if_true.count; i++)
    for (size_t j = 0; j < if_false.count; j++) {
      const Word *yes = listing_row(forest->listing, if_true.at[i]);
      const Word *no = listing_row(forest->listing, if_false.at[j]);
      for (size_t w = 0; w < forest->literals.words; w++)
        forest->row[w] = (yes[w] & test[w]) | (no[w] & ~test[w]);
      TRY(listing_queue(forest->listing, forest->row));
    }
  return listing_flush(forest->listing);
}

static Status list_trees(Arena *scratch, const Request *request, Listing *listing) {
  size_t n = request->n;
  if (!request->bound) return DIMSAT_OK;
  Forest forest = {.scratch = scratch, .listing = listing, .n = n};
  TRY(literal_rows(scratch, n, &forest.literals));
  forest.row = NEW(scratch, Word, forest.literals.words);
  forest.ignoring = NEW(scratch, Indices, request->bound * n);
  if (!forest.row || !forest.ignoring) return DIMSAT_NO_MEMORY;
  TRY(listing_next_size(listing));
  TRY(list_constants(scratch, listing));
  for (size_t first = 0; listing->size < request->bound;) {
    TRY(sort_by_variable(&forest, first));
    first = listing_count(listing);
    TRY(listing_next_size(listing));
    for (size_t left = 1; left < listing->size; left++)
      for (size_t v = 0; v < n; v++)
        TRY(join(&forest, rows_at(&forest.literals, 2 * v), forest.ignoring[left * n + v],
                 forest.ignoring[(listing->size - left) * n + v]));
  }
  return DIMSAT_OK;
}

static size_t greatest(size_t n) { return word_bit(n); }

/* A decision list is a tree, and so is the table of a junta. From above, count the trees. */
static Census census(const Request *request) {
  size_t leaves = request->bound, n = request->n;
  if (!leaves) return census_exact(0);
  double trees = 0;
  for (size_t tests = 0; tests < leaves && isfinite(trees); tests++) {
    double shapes = binomial(2 * (double)tests, tests) / (double)(tests + 1);
    trees += 2 * shapes * pow(2 * (double)n, (double)tests);
  }
  return (Census){fmax(count_decision_lists(n, leaves - 1, false),
                       count_juntas(n, (size_t)ilogb((double)leaves))),
                  trees};
}

const Family family_decision_tree = {
    .name = "decision-tree",
    .summary = "decision trees on n variables; size: leaves",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .joins_halves = true,
    .greatest_size = greatest,
    .census = census,
    .list = list_trees,
};
