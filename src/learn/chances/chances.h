/* The chance of a "yes" within each number of queries. Without examples the teacher is a D-teacher,
 * and with them the adversary of D-samples, unless the strategy is converted. */
#ifndef DIMSAT_LEARN_CHANCES_CHANCES_H
#define DIMSAT_LEARN_CHANCES_CHANCES_H

#include "learn/strategy.h"

/* How far the chances are wanted. */
typedef struct {
  size_t queries;    /* the most that matter */
  mpq_srcptr enough; /* a chance at which to stop sooner, or NULL */
  size_t runs;       /* simulate each scenario this often; 0: only if D-samples are too many */
} Horizon;

typedef struct {
  Fractions *success; /* by number of queries from 0, up to the horizon or the first 1 */
  bool certain;       /* the chance at the horizon is 1, even if that list ends sooner */
  size_t hardest;     /* a scenario with the last of these chances, or NONE if none is named */
  size_t runs;        /* of each scenario; 0 if the chances are exact */
  double margin;      /* with ESTIMATE_CONFIDENCE, no estimate is further from the truth */
} Chances;

/* The customary level. */
#define ESTIMATE_CONFIDENCE 0.95

/* Whether a list of chances by number of queries goes as far as is wanted. */
static inline bool reaches_horizon(const Fractions *success, Horizon horizon) {
  if (!success->count) return false;
  if (success->count > horizon.queries) return true;
  mpq_srcptr last = fractions_last(success);
  if (fraction_is_one(last)) return true;
  return horizon.enough && mpq_cmp(last, horizon.enough) >= 0;
}

/* In both, `out->success` is NULL if there was not even memory for that. */

/* Of a strategy, in its worst scenario. None are given if the run stops early. */
Status chances_of_strategy(Strategy *strategy, Horizon horizon, Chances *out);

typedef enum { IN_WORST_SCENARIO, ON_AVERAGE } OptimumCriterion;

/* Of the best deterministic learner for each number of queries. The average is over the prior.
 * Those found so far are given if the run stops early. */
Status chances_of_optimum(LearningContext *context, size_t examples, OptimumCriterion criterion,
                          Horizon horizon, Chances *out);

#endif
