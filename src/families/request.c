/* Lists what a family is asked for, and refuses a class past the limits as early as it can:
 * by the family's census, then by counting pairs of halves, and last by a trial of the listing. */
#include "families/family.h"

#include <math.h>

static Status list_once(const Request *request, Listing *listing) {
  Arena scratch = arena_open(listing->arena->run);
  Status status = request->family->list(&scratch, request, listing);
  arena_close(&scratch);
  return status ? status : listing_flush(listing);
}

/* How many concepts on one variable fewer have size at most `bound`. */
static Status count_halves(Run *run, Request request, size_t bound, double *out) {
  request.n--;
  request.points /= 2;
  request.bound = bound;
  Arena arena = arena_open(run);
  Listing listing = listing_empty(&arena, request.points, true);
  Status status = list_once(&request, &listing);
  *out = (double)listing_count(&listing);
  arena_close(&arena);
  return status;
}

/* Each pair of halves whose sizes add up to at most the bound is a different concept. The halves
 * are listed by growing size, so they stay near the square root of the limit. */
static Status check_pairs(Run *run, const Request *request) {
  double halves = 0;
  for (size_t size = 1; 2 * size - 1 <= request->bound; size++) {
    double smaller_halves = halves;
    TRY(count_halves(run, *request, size, &halves));
    /* Any half goes with any partner, on either side. Count a pair of partners once. */
    double partners = 2 * size <= request->bound ? halves : smaller_halves;
    double pairs = 2 * halves * partners - partners * partners;
    TRY(class_check_limits(run, (double)request->points, pairs));
  }
  return DIMSAT_OK;
}

Status request_list(const Request *request, Listing *listing) {
  Run *run = listing->arena->run;
  double points = (double)request->points;
  Census census = request->family->census(request);
  TRY(class_check_limits(run, points, census.least));
  bool in_doubt = points * fmin(census.most, exp2(points)) > (double)MAX_LABELS;
  if (in_doubt && request->family->joins_halves) TRY(check_pairs(run, request));
  listing->trial.from_size = in_doubt;
  do {
    TRY(list_once(request, listing));
  } while (listing_must_repeat(listing));
  return DIMSAT_OK;
}
