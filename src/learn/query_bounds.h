/* What the theorems say about the number of queries. Each measure in a formula gets only a moment.
 * Every formula grows with its measure, so an interval for the measure still gives a true bound. */
#ifndef DIMSAT_LEARN_QUERY_BOUNDS_H
#define DIMSAT_LEARN_QUERY_BOUNDS_H

#include "learn/teachers/teacher.h"

typedef struct {
  const Measure *measure; /* NULL for none */
  Value lower, upper;
} MeasureInterval;

typedef struct {
  bool is_upper;
  size_t queries;
  const char *formula;
  MeasureInterval known; /* the measure in the formula */
} QueryBound;

/* The lower bounds come first. All zeros is empty. */
typedef VECTOR(QueryBound) QueryBounds;

/* Both work after the run has stopped. If memory runs out, `out` holds some of the bounds. */

/* On the learner's worst case. The teacher only picks a further lower bound to show. */
Status worst_case_bounds(const Strategy *strategy, const Teacher *teacher, QueryBounds *out);
/* On the queries for a chance of 1 - delta, as far as they apply: Theorem 17 if `has_sphere`, which
 * says that the scenarios include those of a largest sphere, and Theorem 16 for the learner
 * `sorted`. The learner is NULL for an optimum. */
Status delta_bounds(const LearningContext *context, const Learner *learner, mpq_srcptr delta,
                    bool has_sphere, QueryBounds *out);

#endif
