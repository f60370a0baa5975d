/* Decision lists. A shortest list is one test and its label in front of a shortest list, so they
 * are listed breadth first from the constants. */
#include "families/combine.h"
#include "families/counts.h"
#include "families/literals.h"

/* Adds the lists with one more test in front of a listed one. `row` is room to work in. */
static Status add_longer_lists(const Rows *literals, bool monotone, size_t shorter, Word *row,
                               Listing *listing) {
  size_t words = literals->words;
  size_t stride = monotone ? 2 : 1; /* every second literal is negated */
  for (size_t literal = 0; literal < literals->count; literal += stride) {
    const Word *test = rows_at(literals, literal);
    /* Queueing may move the listed rows, so the shorter list is looked up each time. */
    const Word *rest = listing_row(listing, shorter);
    for (size_t w = 0; w < words; w++) row[w] = rest[w] & ~test[w]; /* if test then 0 */
    TRY(listing_queue(listing, row));
    rest = listing_row(listing, shorter);
    for (size_t w = 0; w < words; w++) row[w] = rest[w] | test[w]; /* if test then 1 */
    TRY(listing_queue(listing, row));
  }
  return DIMSAT_OK;
}

static Status list_decision_lists(Arena *scratch, const Request *request, Listing *listing) {
  Rows literals;
  TRY(literal_rows(scratch, request->n, &literals));
  Word *row = NEW(scratch, Word, literals.words);
  if (!row) return DIMSAT_NO_MEMORY;
  TRY(list_constants(scratch, listing));
  size_t shorter = 0;
  while (listing->size < request->bound) {
    TRY(listing_next_size(listing));
    size_t first_of_size = listing_count(listing);
    for (; shorter < first_of_size; shorter++)
      TRY(add_longer_lists(&literals, request->family->monotone, shorter, row, listing));
    TRY(listing_flush(listing));
  }
  return DIMSAT_OK;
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
