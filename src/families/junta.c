/* Juntas and parities, whose size is the number of variables that they depend on. */
#include "families/combine.h"

#include <math.h>

/* Every function of the chosen variables: the unions of their cells, in Gray code order. */
static Status list_functions(const Rows *literals, const size_t *chosen, size_t k, Rows *cells,
                             Listing *listing) {
  size_t count = word_bit(k);
  for (size_t cell = 0; cell < count; cell++) {
    bits_fill(rows_at(cells, cell), cells->width);
    for (size_t i = 0; i < k; i++)
      for (size_t w = 0; w < cells->words; w++)
        rows_at(cells, cell)[w] &= rows_at(literals, 2 * chosen[i] + (cell >> i & 1))[w];
  }
  Word *row = rows_at(cells, count);
  bits_clear(row, cells->words);
  for (Word step = 1; step < word_bit(count); step++) {
    for (size_t w = 0; w < cells->words; w++) row[w] ^= rows_at(cells, word_first(step))[w];
    TRY(listing_queue(listing, row));
  }
  return listing_flush(listing);
}

static Status list_juntas(Arena *scratch, const Request *request, Listing *listing) {
  Rows literals, cells;
  TRY(literal_rows(scratch, request->n, &literals));
  TRY(rows_new(scratch, request->points, word_bit(request->bound) + 1, &cells));
  size_t *chosen = NEW(scratch, size_t, request->bound);
  if (!chosen) return DIMSAT_NO_MEMORY;
  TRY(list_constants(scratch, listing));
  for (size_t k = 1; k <= request->bound; k++) {
    TRY(listing_next_size(listing));
    for (size_t i = 0; i < k; i++) chosen[i] = i;
    do TRY(list_functions(&literals, chosen, k, &cells, listing));
    while (next_choice(chosen, k, request->n) != NONE);
  }
  return DIMSAT_OK;
}

static Status list_parities(Arena *scratch, const Request *request, Listing *listing) {
  Rows literals, variables = rows_empty(request->points);
  TRY(literal_rows(scratch, request->n, &literals));
  for (size_t i = 0; i < request->n; i++)
    TRY(rows_push(scratch, &variables, rows_at(&literals, 2 * i)));
  Word *all = NEW(scratch, Word, literals.words);
  if (!all) return DIMSAT_NO_MEMORY;
  bits_fill(all, request->points);
  for (; listing->size <= request->bound; listing->size++) {
    TRY(list_sums(scratch, NULL, &variables, listing->size, listing));
    TRY(list_sums(scratch, all, &variables, listing->size, listing));
  }
  return DIMSAT_OK;
}

double count_juntas(size_t n, size_t k) {
  double count = 0, using_all[WORD_BITS];
  for (size_t i = 0; i <= MIN(k, n) && isfinite(count); i++) {
    using_all[i] = exp2(exp2((double)i));
    for (size_t j = 0; j < i; j++) using_all[i] -= binomial((double)i, j) * using_all[j];
    count += binomial((double)n, i) * using_all[i];
  }
  return count;
}

static Census census_juntas(const Request *request) {
  return census_exact(count_juntas(request->n, request->bound));
}

static Census census_parities(const Request *request) {
  return census_exact(2 * binomial_sum((double)request->n, request->bound));
}

const Family family_junta = {
    .name = "junta",
    .summary = "all functions of n variables; size: relevant variables",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .greatest_size = size_is_at_most_n,
    .census = census_juntas,
    .list = list_juntas,
};

const Family family_parity = {
    .name = "parity",
    .summary = "sums of variables mod 2, and their negations; size: variables",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .greatest_size = size_is_at_most_n,
    .census = census_parities,
    .list = list_parities,
};
