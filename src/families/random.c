/* Random rows. Each label takes one number from SplitMix64, and a repeated row is drawn again. The
 * manual promises these very rows for a seed. */
#include "base/random.h"
#include "families/counts.h"

#include <math.h>

static const Word DEFAULT_SEED = 1;
static const double DEFAULT_DENSITY = 0.5;

/* When to give up on repeated rows: after a fraction of a second, and after so many for each row
 * that at an even density even the last of all 2^n rows turns up long before. */
enum { PATIENCE_IN_LABELS = 1 << 26, PATIENCE_PER_ROW = 64 };

static Status list_random(Arena *scratch, const Request *request, Listing *listing) {
  const Parameters *parameters = request->parameters;
  size_t count = parameters->count;
  double labellings = exp2((double)request->n);
  if ((double)count > labellings)
    return run_fail(scratch->run, DIMSAT_INVALID,
                    "count is %zu, but %zu points have only %.0f rows", count, request->n,
                    labellings);

  Random random = {parameters->given & PARAMETER_SEED ? parameters->seed : DEFAULT_SEED};
  double density = parameters->given & PARAMETER_DENSITY ? parameters->density : DEFAULT_DENSITY;
  Word *row = NEW(scratch, Word, words_for(request->n));
  if (!row) return DIMSAT_NO_MEMORY;
  size_t most_repeats = PATIENCE_IN_LABELS / request->n + PATIENCE_PER_ROW * count;
  size_t repeats = 0;
  while (listing_count(listing) < count) {
    size_t found = listing_count(listing);
    for (size_t x = 0; x < request->n; x++) bit_put(row, x, random_unit(&random) < density);
    TRY(listing_add(listing, row, NULL));
    if (listing_count(listing) == found) repeats++;
    if (repeats > most_repeats)
      return run_fail(scratch->run, DIMSAT_INVALID,
                      "density %g gives too few different rows: only %zu of %zu turned up", density,
                      found, count);
  }
  return DIMSAT_OK;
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
    .list = list_random,
};
