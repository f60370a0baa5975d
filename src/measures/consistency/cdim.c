/* The consistency dimension. */
#include "measures/analysis.h"
#include "measures/consistency/by_sat.h"
#include "measures/consistency/formulas.h"
#include "measures/consistency/outside.h"
#include "measures/consistency/proofs.h"

static void bound(const Class *cls, Result *result) { outside_bound(cls, 1, result); }

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  /* sdim is the same maximum over more samples. */
  if (!analysis->shard.count) result_cap(analysis, result, analysis_result(analysis, &SDIM)->upper);
  if (outside_settled(analysis, goal, result)) return DIMSAT_OK;
  if (analysis->run->settings.engine == DIMSAT_ENGINE_SAT)
    return consistency_by_sat(analysis, true, goal, result);
  return outside_search(analysis, quest_cdim, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  Sample sample = result->witness.sample;
  return outside_check(scratch, cls, result) &&
         (!sample.support || sample_breadth(sample, cls->words) == cls->points);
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
    .shardable = true,
    .legend = {.sample = "sample that no hypothesis fits",
               .certificate = "narrowest part that no target fits"},
    .check = check,
    .cnf = &CDIM_CNF,
    .prove_lower = prove_cdim_lower,
    .prove_upper = prove_cdim_upper,
};
