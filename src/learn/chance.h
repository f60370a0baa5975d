/* The chance of a "yes" within each number of queries. Without examples the teacher is a D-teacher,
 * and with them the adversary of D-samples, unless the strategy is converted. */
#ifndef DIMSAT_LEARN_CHANCE_H
#define DIMSAT_LEARN_CHANCE_H

#include "learn/strategy.h"

typedef struct {
  size_t queries;  /* the most that matter */
  mpq_srcptr goal; /* a chance that is enough, or NULL */
  size_t runs;     /* simulate each scenario this often; 0: only if D-samples are too many */
} Horizon;

typedef struct {
  Fractions *success; /* by number of queries from 0, up to the horizon or the first 1 */
  bool certain;       /* the chance at the horizon is 1, even if that list ends sooner */
  size_t hardest;     /* a scenario with the last of these chances, or NONE if none is named */
  size_t runs;        /* of each scenario; 0 if the chances are exact */
  double margin;      /* with CONFIDENCE, no estimate is further than this from the truth */
} Chances;

#define CONFIDENCE 0.95

static inline bool chances_complete(const Chances *chances, Horizon horizon) {
  if (!chances->success->count) return false;
  mpq_srcptr last = chances->success->at[chances->success->count - 1];
  return chances->success->count > horizon.queries || fraction_is_one(last) ||
         (horizon.goal && mpq_cmp(last, horizon.goal) >= 0);
}

/* Of a strategy, in its worst scenario. None are given if the run stops early. */
Status chances_of_strategy(Strategy *strategy, Horizon horizon, Chances *out);
/* Of the best deterministic learner for each number of queries, in its worst scenario or, if
 * `bayes`, on average over the prior. Those found so far are given if the run stops early. */
Status chances_of_optimum(Classroom *room, size_t examples, bool bayes, Horizon horizon,
                          Chances *out);

#endif
