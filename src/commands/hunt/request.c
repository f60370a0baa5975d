/* The maps are read as in a class file whose points have no names. */
#include "commands/hunt/request.h"

#include "commands/hunt/groups.h"
#include "hunt/objective.h"
#include "hunt/orbit_table.h"
#include "input/points.h"

Status hunt_parse_claim(Arena *arena, const char *role, const char *text, const Claim **out) {
  if (!text) return DIMSAT_NO_MEMORY;
  TRY(blame(arena->run, role, 0, claim_parse(arena, MEASURES, text, out)));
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

/* The statement as an operand of "and". NULL when out of memory. */
static const char *operand_text(Arena *arena, const Claim *claim, const ClaimNode *statement) {
  bool bracketed = statement->op > OP_AND;
  return arena_print(arena, "%s%.*s%s", bracketed ? "(" : "", NODE_TEXT(claim, statement),
                     bracketed ? ")" : "");
}

/* A condition becomes the claim's premise, or the first part of it. */
static Status parse_claim_where(Arena *arena, const char *text, const char *condition,
                                const Claim **out) {
  TRY(hunt_parse_claim(arena, "claim", text, out));
  if (!condition) return DIMSAT_OK;
  const Claim *claim = *out;
  const ClaimNode *premise = claim_premise(claim);
  const char *conclusion = operand_text(arena, claim, premise ? claim->root->right : claim->root);
  const char *assumed = premise ? operand_text(arena, claim, premise) : "";
  if (!conclusion || !assumed) return DIMSAT_NO_MEMORY;
  const char *whole = arena_print(arena, "%s%s%s implies %s", condition, premise ? " and " : "",
                                  assumed, conclusion);
  return hunt_parse_claim(arena, "claim", whole, out);
}

/* An expression is read as the left side of a comparison. */
static Status parse_objective(Arena *arena, const DimsatHunt *hunt, const char *condition,
                              HuntProblem *problem) {
  const char *given = hunt->minimise ? hunt->minimise : hunt->maximise;
  const Claim *comparison;
  TRY(hunt_parse_claim(arena, "objective", arena_print(arena, "%s >= 0", given), &comparison));
  if (!op_is_comparison(comparison->root->op))
    return run_fail(arena->run, DIMSAT_INVALID,
                    "the objective must be a number, such as targets; a condition goes in --where");
  HuntObjective *objective = NEW(arena, HuntObjective, 1);
  const char *expression =
      arena_print(arena, "%.*s", NODE_TEXT(comparison, comparison->root->left));
  if (!objective || !expression) return DIMSAT_NO_MEMORY;
  *objective = (HuntObjective){
      .expression = expression, .minimise = hunt->minimise != NULL, .condition = condition};
  problem->objective = objective;
  return objective_first_claim(arena, objective, &problem->claim);
}

static Status parse_question(Arena *arena, const DimsatHunt *hunt, HuntProblem *problem) {
  const char *condition = NULL;
  if (hunt->where) {
    const Claim *where;
    TRY(hunt_parse_claim(arena, "condition", hunt->where, &where));
    condition = operand_text(arena, where, where->root);
    if (!condition) return DIMSAT_NO_MEMORY;
  }
  if (hunt->claim) return parse_claim_where(arena, hunt->claim, condition, &problem->claim);
  return parse_objective(arena, hunt, condition, problem);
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

static Status parse_groups(Arena *arena, const DimsatHunt *hunt, HuntRequest *out) {
  if (!hunt->groups && !hunt->sweep) return DIMSAT_OK;
  bool has_both = hunt->groups && hunt->sweep;
  if (has_both || !hunt->claim || hunt->invariant_count || hunt->shard.count)
    return run_fail(arena->run, DIMSAT_INVALID,
                    "--groups and --sweep each take a claim, and no other symmetry or shard");
  if (hunt->proof)
    return run_fail(arena->run, DIMSAT_INVALID, "a hunt under a symmetry has no proof");
  if (hunt->sweep && hunt->points > ORBIT_TABLE_MOST_POINTS)
    return run_fail(arena->run, DIMSAT_TOO_LARGE, "a sweep has the limit of %d points",
                    ORBIT_TABLE_MOST_POINTS);
  out->groups = NEW(arena, HuntGroups, 1);
  if (!out->groups) return DIMSAT_NO_MEMORY;
  out->groups->sweeps = hunt->sweep;
  return hunt->sweep ? DIMSAT_OK : groups_read(arena, hunt->groups, hunt->points, out->groups);
}

static Status check_fields(Run *run, const DimsatHunt *hunt) {
  int questions = !!hunt->claim + !!hunt->maximise + !!hunt->minimise;
  if (questions != 1)
    return run_fail(run, DIMSAT_INVALID,
                    "a hunt needs a claim, or else one expression to maximise or minimise");
  if (!hunt->claim && hunt->shard.count)
    return run_fail(run, DIMSAT_INVALID, "a hunt for an optimum has no shards");
  if (!hunt->points && !hunt->groups)
    return run_fail(run, DIMSAT_INVALID, "a hunt needs at least one point");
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
                         .seed = hunt->seed,
                         .proof = hunt->proof};
  if (hunt->shard.count) problem.shard = hunt->shard;
  *out = (HuntRequest){.problem = problem};
  TRY(parse_question(arena, hunt, &out->problem));
  TRY(parse_groups(arena, hunt, out));
  return out->groups ? DIMSAT_OK : parse_maps(arena, hunt, out);
}
