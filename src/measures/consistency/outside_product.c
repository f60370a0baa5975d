/* In a product, cdim, sdim and sph are the greatest value of a factor.
 *
 * A product fits a sample just if each factor fits its share. So a sample outside H has a share
 * that is outside that factor's H, and the certificates in the share are certificates in the
 * sample. A centre has nothing else, since no flip elsewhere would help. Conversely a factor's
 * witness is one for the product, and keeps its certificates when a target labels the rest. */
#include "measures/consistency/outside.h"
#include "measures/consistency/outside_laws.h"
#include "measures/laws/laws.h"

static Status offer_lifted(Arena *scratch, AnalysedParts *factors, size_t factor, bool total,
                           Result *result) {
  const Witness *witness = &part_result(factors, factor, result->measure)->witness;
  if (!witness->sample.support) return DIMSAT_OK;
  Sample sample, certificate;
  TRY(outside_lift(scratch, factors, factor, witness, total, &sample, &certificate));
  return outside_offer(factors->whole, sample, certificate, result);
}

/* A shard takes its share of each factor. */
static Status narrow_factors(Arena *scratch, AnalysedParts *factors, bool total, Goal goal,
                             Result *result) {
  Analysis *whole = factors->whole;
  int64_t upper = value_floor(result->lower);
  Word split_hash = 0;
  Status status = DIMSAT_OK;
  for (size_t f = 0; f < factors->decomposition.count; f++) {
    if (outside_settled(whole, goal, result)) return status;
    factors->analyses[f].shard = whole->shard;
    /* Shards must all start from the same bound to cut the same cubes. */
    Goal for_factor = whole->shard.count ? goal : outside_goal_above(goal, result);
    if (!status) status = part_narrow(factors, f, result->measure, for_factor);
    if (status && !stopped_early(status)) return status;
    TRY(offer_lifted(scratch, factors, f, total, result));
    const Result *found = part_result(factors, f, result->measure);
    upper = MAX(upper, value_ceiling(found->upper));
    split_hash = word_mix(split_hash + found->split_hash);
  }
  /* A share's bound is of no use without the hash that says which share it is. */
  if (whole->shard.count && status) return status;
  result_cap(whole, result, value_of(upper));
  result->split_hash = split_hash;
  return status;
}

static Status greatest_of_factors(AnalysedParts *factors, bool total, Goal goal, Result *result) {
  Arena scratch = arena_open(factors->whole->run);
  Status status = narrow_factors(&scratch, factors, total, goal, result);
  arena_close(&scratch);
  return status;
}

Status cdim_of_product(AnalysedParts *factors, Goal goal, Result *result) {
  return greatest_of_factors(factors, true, goal, result);
}

Status sdim_or_sph_of_product(AnalysedParts *factors, Goal goal, Result *result) {
  return greatest_of_factors(factors, false, goal, result);
}
