/* The strong consistency dimension: the least d >= 1 such that every sample outside H has a
 * certificate of breadth at most d. */
#include "encodings/unknown_class/quantity.h"
#include "measures/consistency/by_cubes.h"
#include "measures/consistency/formulas.h"
#include "measures/consistency/outside.h"
#include "measures/consistency/outside_laws.h"
#include "measures/consistency/proofs.h"
#include "measures/consistency/twins.h"
#include "measures/consistency/unlisted.h"

static void bound(const Class *cls, Result *result) { outside_bound(cls, 1, result); }

/* With H = C a narrowest certificate is itself the centre of a sphere, so sdim = max(1, sph). */
static Status narrow_by_spheres(Analysis *analysis, Goal goal, Result *result) {
  Status status = analysis_narrow(analysis, &SPH, goal);
  if (status && !stopped_early(status)) return status;
  const Result *spheres = analysis_result(analysis, &SPH);
  TRY(outside_inherit(analysis, spheres, result));
  result_cap(analysis, result, value_of(MAX(1, value_ceiling(spheres->upper))));
  result->split_hash = spheres->split_hash;
  return status;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  /* Their witnesses are samples outside H too. But they differ from shard to shard, and shards must
   * all start from the same bound to cut the same cubes. */
  if (!analysis->shard.count) {
    TRY(outside_inherit(analysis, analysis_result(analysis, &CDIM), result));
    TRY(outside_inherit(analysis, analysis_result(analysis, &SPH), result));
  }
  if (outside_settled(analysis, goal, result)) return DIMSAT_OK;
  if (class_h_is_c(analysis->cls)) return narrow_by_spheres(analysis, goal, result);
  if (analysis->run->settings.engine == DIMSAT_ENGINE_SAT)
    return sdim_by_cubes(analysis, goal, result);
  bool total = false;
  bool has_twins;
  TRY(twins_narrow(analysis, total, goal, result, &has_twins));
  return has_twins ? DIMSAT_OK : outside_search(analysis, search_sdim, goal, result);
}

static bool class_h_is_c_but_not_everything(const Class *cls) {
  return class_h_is_c(cls) && !class_h_is_everything(cls);
}

static const Inequality SDIM_INEQUALITIES[] = {
    {.lesser = &SPH, .greater = &SDIM},
    {.lesser = &SDIM, .greater = &SPH, .holds_for = class_h_is_c_but_not_everything},
    {.lesser = &SDIM, .greater = &STAR, .slack = 1},
    {0}};

const Measure SDIM = {
    .name = "sdim",
    .alias = "dual_helly",
    .summary = "strong consistency dimension",
    .group = MEASURES_OF_CONSISTENCY,
    .cost = 40,
    .by_default = true,
    .depends_on_h = true,
    .inequalities = SDIM_INEQUALITIES,
    .bound = bound,
    .narrow = narrow,
    .narrow_unlisted = sdim_narrow_unlisted,
    .shardable = true,
    .product_law = sdim_or_sph_of_product,
    .sum_law = sdim_of_sum,
    .legend = OUTSIDE_LEGEND,
    .check = outside_check,
    .cnf = &SDIM_CNF,
    .unknown_class = &UNKNOWN_SDIM,
    .prove_lower = prove_sdim_lower,
    .prove_upper = prove_sdim_upper,
};
