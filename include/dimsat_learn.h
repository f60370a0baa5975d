/* Learners and teachers. */
#ifndef DIMSAT_LEARN_H
#define DIMSAT_LEARN_H

#include "dimsat.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { DIMSAT_MAX_QUERIES = 1000000000, DIMSAT_MAX_EXAMPLES = 100000 };

/* What to run. Each field is the option of `dimsat learn` with that name; NULL, 0 and false mean
 * that it is not given, though 0 is a seed like any other. Only `learner` is required. */
typedef struct {
  const char *learner, *teacher, *model, *target, *weights, *delta;
  size_t queries, examples, simulate;
  uint64_t seed;
  bool doubling, convert;
} DimsatLearning;

/* Reports one run of the learner or, with `queries` or `delta`, its chance of success.
 * `description` supplies a file's weights and scenarios, and may be NULL. A run that stops early
 * still reports what it has. */
DimsatStatus dimsat_learn(DimsatRun *run, const DimsatDescription *description,
                          const DimsatClass *cls, const DimsatLearning *options,
                          DimsatReport **out);

#ifdef __cplusplus
}
#endif
#endif
