/* Sets of points with no further structure. */
#include "base/subsets.h"
#include "families/combine.h"
#include "families/counts.h"

#include <math.h>

static Status list_of_size(Arena *scratch, size_t points, size_t members, Listing *listing) {
  Word *row = NEW(scratch, Word, words_for(points));
  size_t *chosen = NEW(scratch, size_t, members);
  if (!row || !chosen) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < members; i++) chosen[i] = i;
  do {
    bits_clear(row, words_for(points));
    for (size_t i = 0; i < members; i++) bit_set(row, chosen[i]);
    TRY(listing_push(listing, row));
  } while (combination_next(chosen, members, points) != NONE);
  return DIMSAT_OK;
}

static Status list_singletons(Arena *scratch, const Request *request, Listing *listing) {
  return list_of_size(scratch, request->n, 1, listing);
}

static Status list_k_subsets(Arena *scratch, const Request *request, Listing *listing) {
  size_t k = request->parameters->k;
  if (k > request->n)
    return run_fail(scratch->run, DIMSAT_INVALID, "k is more than n: %zu > %zu", k, request->n);
  return list_of_size(scratch, request->n, k, listing);
}

static Status list_subsets(Arena *scratch, const Request *request, Listing *listing) {
  for (; listing->size <= request->bound; listing->size++)
    TRY(list_of_size(scratch, request->n, listing->size, listing));
  return DIMSAT_OK;
}

static Status list_powerset(Arena *scratch, const Request *request, Listing *listing) {
  (void)scratch;
  (void)request;
  return list_every_labelling(listing);
}

static Census census_singletons(const Request *request) { return census_exact((double)request->n); }

static Census census_k_subsets(const Request *request) {
  return census_exact(binomial((double)request->n, request->parameters->k));
}

static Census census_subsets(const Request *request) {
  return census_exact(binomial_sum((double)request->n, request->bound));
}

static Census census_powerset(const Request *request) {
  return census_exact(exp2((double)request->n));
}

const Family family_singletons = {
    .name = "singletons",
    .summary = "the sets of one point out of n",
    .shape = SHAPE_LINE,
    .needs = PARAMETER_N,
    .census = census_singletons,
    .list = list_singletons,
};

const Family family_powerset = {
    .name = "powerset",
    .summary = "all sets of n points",
    .shape = SHAPE_LINE,
    .needs = PARAMETER_N,
    .census = census_powerset,
    .list = list_powerset,
};

const Family family_subsets = {
    .name = "subsets",
    .summary = "all sets of n points; size: members",
    .shape = SHAPE_LINE,
    .needs = PARAMETER_N,
    .greatest_size = size_is_at_most_n,
    .census = census_subsets,
    .list = list_subsets,
};

const Family family_k_subsets = {
    .name = "k-subsets",
    .summary = "the sets of exactly k points out of n",
    .shape = SHAPE_LINE,
    .needs = PARAMETER_N | PARAMETER_K,
    .census = census_k_subsets,
    .list = list_k_subsets,
};
