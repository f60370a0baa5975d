/* The bounds that the measures' results put on each other, by the inequalities that they list.
 * They change a result only by borrowing (schedule.h), which does nothing in a hunt, in `verify` or
 * in a test. So those do not assume them. */
#ifndef DIMSAT_MEASURES_INEQUALITIES_H
#define DIMSAT_MEASURES_INEQUALITIES_H

#include "measures/analysis.h"

typedef struct {
  Value lower, upper;
  /* The measure whose own result gives that bound. The witness shows only the measure's own. */
  const Measure *lower_from, *upper_from;
} ImpliedBounds;

/* All that follows for the measure from the results so far. With a shard that is its own result. */
ImpliedBounds analysis_implied(Analysis *analysis, const Measure *measure);

static inline bool implied_exact(ImpliedBounds bounds) {
  return value_compare(bounds.lower, bounds.upper) == 0;
}

#endif
