/* Parities: the sums of variables mod 2, with or without the constant 1. All are different. */
#include "families/combine.h"
#include "families/counts.h"
#include "families/literals.h"

static Status list_parities(Arena *scratch, const Request *request, Listing *listing) {
  Rows literals;
  TRY(literal_rows(scratch, request->n, &literals));
  Rows variables = rows_empty(request->points);
  for (size_t variable = 0; variable < request->n; variable++)
    TRY(rows_push(scratch, &variables, literal_row(&literals, variable, false)));
  Word *one = NEW(scratch, Word, literals.words);
  if (!one) return DIMSAT_NO_MEMORY;
  bits_fill(one, request->points);
  for (; listing->size <= request->bound; listing->size++) {
    TRY(list_sums(scratch, NULL, &variables, listing->size, listing));
    TRY(list_sums(scratch, one, &variables, listing->size, listing));
  }
  return DIMSAT_OK;
}

static Census census_parities(const Request *request) {
  return census_exact(2 * binomial_sum((double)request->n, request->bound));
}

const Family family_parity = {
    .name = "parity",
    .summary = "sums of variables mod 2, and their negations; size: variables",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .greatest_size = size_is_at_most_n,
    .census = census_parities,
    .list = list_parities,
};
