/* The maps are read as in a class file whose points have no names. */
#include "commands/hunt/request.h"

#include "input/points.h"

static Status parse_claim(Arena *arena, const char *text, const Claim **out) {
  TRY(blame(arena->run, "claim", 0, claim_parse(arena, MEASURES, text, out)));
  for (size_t i = 0; i < (*out)->variable_count; i++) {
    ClaimVariable variable = (*out)->variables[i];
    if (variable_is_parameter(variable))
      return run_fail(arena->run, DIMSAT_INVALID,
                      "the classes of a hunt have no parameter %s; their counts are points, "
                      "targets and hypotheses",
                      variable.name);
  }
  return DIMSAT_OK;
}

static Status parse_maps(Arena *arena, const DimsatHunt *hunt, HuntRequest *out) {
  Points points;
  TRY(points_new(arena, hunt->points, NULL, &points));
  for (size_t i = 0; i < hunt->invariant_count; i++) {
    const char *map = hunt->invariant_under[i];
    TRY(permutation_parse(arena, &points, map, &out->problem.invariance));
    out->invariance = i ? arena_print(arena, "%s and %s", out->invariance, map) : map;
    if (!out->invariance) return DIMSAT_NO_MEMORY;
  }
  return DIMSAT_OK;
}

static Status check_fields(Run *run, const DimsatHunt *hunt) {
  if (!hunt->claim) return run_fail(run, DIMSAT_INVALID, "a hunt needs a claim");
  if (!hunt->points) return run_fail(run, DIMSAT_INVALID, "a hunt needs at least one point");
  if (hunt->shard.count && hunt->shard.index >= hunt->shard.count)
    return run_fail(run, DIMSAT_INVALID, "the shard's index is past the count of shards");
  for (size_t i = 0; i < hunt->invariant_count; i++)
    if (!hunt->invariant_under || !hunt->invariant_under[i])
      return run_fail(run, DIMSAT_INVALID, "a map of the hunt is NULL");
  return class_check_limits(run, (double)hunt->points, 1);
}

Status hunt_request_parse(Arena *arena, const DimsatHunt *hunt, HuntRequest *out) {
  TRY(check_fields(arena->run, hunt));
  HuntProblem problem = {.points = hunt->points,
                         .pairs = hunt->pairs,
                         .invariance = group_trivial(hunt->points),
                         .seed = hunt->seed};
  if (hunt->shard.count) problem.shard = hunt->shard;
  *out = (HuntRequest){.problem = problem};
  TRY(parse_claim(arena, hunt->claim, &out->problem.claim));
  return parse_maps(arena, hunt, out);
}
