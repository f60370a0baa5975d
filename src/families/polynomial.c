/* Polynomials over GF(2), which are the words of Reed-Muller codes. The monomials are independent,
 * so each doubles the span of those before it, and taking them by degree lists by size. */
#include "families/counts.h"

#include <math.h>

/* A monomial is 1 on the words that have all its variables, which are a word too. */
static void monomial_row(size_t variables, size_t points, Word *row) {
  for (size_t word = 0; word < points; word++) bit_put(row, word, (word & variables) == variables);
}

static Status list_polynomials(Arena *scratch, const Request *request, Listing *listing) {
  size_t words = words_for(request->points);
  Word *monomial = NEW(scratch, Word, words);
  Word *sum = NEW(scratch, Word, words);
  if (!monomial || !sum) return DIMSAT_NO_MEMORY;
  TRY(listing_push(listing, sum)); /* the zero polynomial */
  for (; listing->size <= request->bound; listing->size++)
    for (size_t variables = 0; variables < request->points; variables++) {
      if (word_count(variables) != listing->size) continue;
      monomial_row(variables, request->points, monomial);
      size_t span = listing_count(listing);
      for (size_t i = 0; i < span; i++) {
        for (size_t w = 0; w < words; w++) sum[w] = listing_row(listing, i)[w] ^ monomial[w];
        TRY(listing_push(listing, sum));
      }
    }
  return DIMSAT_OK;
}

static Census census_polynomials(const Request *request) {
  return census_exact(exp2(binomial_sum((double)request->n, request->bound)));
}

const Family family_polynomial = {
    .name = "polynomial",
    .summary = "polynomials over GF(2), or Reed-Muller codes; size: degree",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .greatest_size = size_is_at_most_n,
    .census = census_polynomials,
    .list = list_polynomials,
};
