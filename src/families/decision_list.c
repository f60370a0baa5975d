/* Decision lists: a list is one test and its label in front of a shorter list. */
#include "families/combine.h"

#include <math.h>

static Status list_decision_lists(Arena *scratch, const Request *request, Listing *listing) {
  Rows literals;
  TRY(literal_rows(scratch, request->n, &literals));
  size_t words = literals.words, step = request->family->monotone ? 2 : 1;
  Word *row = NEW(scratch, Word, words);
  if (!row) return DIMSAT_NO_MEMORY;
  TRY(list_constants(scratch, listing));
  for (size_t first = 0; listing->size < request->bound;) {
    TRY(listing_next_size(listing));
    for (size_t end = listing_count(listing); first < end; first++)
      for (size_t l = 0; l < literals.count; l += step)
        for (Word label = 0; label < 2; label++) {
          const Word *rest = listing_row(listing, first), *test = rows_at(&literals, l);
          for (size_t w = 0; w < words; w++) row[w] = (test[w] & -label) | (rest[w] & ~test[w]);
          TRY(listing_queue(listing, row));
        }
    TRY(listing_flush(listing));
  }
  return DIMSAT_OK;
}

/* The ways to split k things into a sequence of non-empty blocks. */
static double ordered_partitions(size_t k) {
  double count[WORD_BITS] = {1};
  for (size_t things = 1; things <= k; things++)
    for (size_t block = 1; block <= things; block++)
      count[things] += binomial((double)things, block) * count[things - block];
  return count[k];
}

/* A shortest list tests each relevant variable once, in blocks whose labels alternate, and the
 * order within a block is free. Where literals may be negated, a last test that stands alone can be
 * turned round to join the block before it. */
double count_decision_lists(size_t n, size_t k, bool monotone) {
  double count = 2;
  for (size_t tests = 1; tests <= MIN(k, n); tests++) {
    double orders = ordered_partitions(tests);
    if (!monotone && tests > 1)
      orders = (orders - (double)tests * ordered_partitions(tests - 1)) * exp2((double)tests);
    count += 2 * binomial((double)n, tests) * orders;
  }
  return count;
}

static Census census(const Request *request) {
  return census_exact(count_decision_lists(request->n, request->bound, request->family->monotone));
}

const Family family_decision_list = {
    .name = "decision-list",
    .summary = "decision lists that test literals; size: tests",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .greatest_size = size_is_at_most_n,
    .census = census,
    .list = list_decision_lists,
};

const Family family_monotone_decision_list = {
    .name = "monotone-decision-list",
    .summary = "decision lists that test plain variables; size: tests",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .monotone = true,
    .greatest_size = size_is_at_most_n,
    .census = census,
    .list = list_decision_lists,
};
