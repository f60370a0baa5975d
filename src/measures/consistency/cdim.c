/* The consistency dimension: the least d >= 1 such that every total labelling outside H has a
 * certificate of breadth at most d. */
#include "encodings/unknown_class/quantity.h"
#include "measures/consistency/formulas.h"
#include "measures/consistency/outside.h"
#include "measures/consistency/outside_laws.h"
#include "measures/consistency/proofs.h"
#include "measures/consistency/twins.h"
#include "measures/consistency/unlisted.h"
#include "measures/sat/engine.h"

static void bound(const Class *cls, Result *result) { outside_bound(cls, 1, result); }

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  /* sdim is the same maximum over more samples. A shard's bound on it holds for another share. */
  if (!analysis->shard.count) result_cap(analysis, result, analysis_result(analysis, &SDIM)->upper);
  if (outside_settled(analysis, goal, result)) return DIMSAT_OK;
  if (analysis->run->settings.engine == DIMSAT_ENGINE_SAT)
    return narrow_by_sat(analysis, goal, result);
  bool total = true;
  bool has_twins;
  TRY(twins_narrow(analysis, total, goal, result, &has_twins));
  return has_twins ? DIMSAT_OK : outside_search(analysis, search_cdim, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  Sample sample = result->witness.sample;
  if (sample.support && sample_breadth(sample, cls->words) != cls->points) return false;
  return outside_check(scratch, cls, result);
}

static const Inequality CDIM_INEQUALITIES[] = {{.lesser = &CDIM, .greater = &SDIM}, {0}};

const Measure CDIM = {
    .name = "cdim",
    .summary = "consistency dimension",
    .group = MEASURES_OF_CONSISTENCY,
    .cost = 50,
    .by_default = true,
    .depends_on_h = true,
    .inequalities = CDIM_INEQUALITIES,
    .bound = bound,
    .narrow = narrow,
    .narrow_unlisted = cdim_narrow_unlisted,
    .shardable = true,
    .product_law = cdim_of_product,
    .sum_law = cdim_of_sum,
    .legend = OUTSIDE_LEGEND,
    .check = check,
    .cnf = &CDIM_CNF,
    .unknown_class = &UNKNOWN_CDIM,
    .prove_lower = prove_cdim_lower,
    .prove_upper = prove_cdim_upper,
};
