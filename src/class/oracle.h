/* An oracle stands in for a set H of hypotheses that is too large to list. */
#ifndef DIMSAT_CLASS_ORACLE_H
#define DIMSAT_CLASS_ORACLE_H

#include "class/class.h"
#include "class/group.h"

struct HypothesisOracle {
  /* Sets `fits` to whether H fits the sample, and if so `row` to a hypothesis that agrees with it.
   * Any number of threads may call it at once. */
  Status (*fit)(const HypothesisOracle *oracle, Run *run, Sample sample, Word *row, bool *fits);
  Group symmetry; /* keeps C and H */
  Rows suspects;  /* a few labellings that are the likeliest to lie outside H */
};

#endif
