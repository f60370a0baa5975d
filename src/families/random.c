/* Random rows. Each label takes one number from SplitMix64, and a repeated row is drawn again. */
#include "base/random.h"
#include "families/combine.h"

#include <math.h>

static Status list_random(Arena *scratch, const Request *request, Listing *listing) {
  const Parameters *given = request->parameters;
  Random random = {given->given & PARAMETER_SEED ? given->seed : 1};
  double density = given->given & PARAMETER_DENSITY ? given->density : 0.5;
  Word *row = NEW(scratch, Word, words_for(request->n));
  if (!row) return DIMSAT_NO_MEMORY;
  /* At an even density, even the last of all 2^n rows turns up long before this. */
  size_t patience = (1 << 26) / request->n + 64 * given->count, repeats = 0;
  while (listing_count(listing) < given->count) {
    size_t before = listing_count(listing);
    for (size_t x = 0; x < request->n; x++) bit_put(row, x, random_unit(&random) < density);
    TRY(listing_add(listing, row, NULL));
    if (listing_count(listing) == before && ++repeats > patience)
      return run_fail(scratch->run, DIMSAT_INVALID,
                      "density %g gives too few different rows: only %zu of %zu turned up", density,
                      before, given->count);
  }
  return DIMSAT_OK;
}

static Status list_if_possible(Arena *scratch, const Request *request, Listing *listing) {
  if ((double)request->parameters->count <= exp2((double)request->n))
    return list_random(scratch, request, listing);
  return run_fail(scratch->run, DIMSAT_INVALID, "count is %zu, but %zu points have only %.0f rows",
                  request->parameters->count, request->n, exp2((double)request->n));
}

static Census census(const Request *request) {
  return census_exact((double)request->parameters->count);
}

const Family family_random = {
    .name = "random",
    .summary = "\"count\" different random rows on n points",
    .shape = SHAPE_LINE,
    .needs = PARAMETER_N | PARAMETER_COUNT,
    .allows = PARAMETER_DENSITY | PARAMETER_SEED,
    .census = census,
    .list = list_if_possible,
};
