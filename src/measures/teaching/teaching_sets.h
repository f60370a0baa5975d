/* Teaching sets as witnesses: making them from sets of points, and checking them.
 *
 * A call that fails leaves the result as it was. So a measure keeps its teaching sets first and
 * moves the bound straight after, and the two change together or not at all. */
#ifndef DIMSAT_MEASURES_TEACHING_TEACHING_SETS_H
#define DIMSAT_MEASURES_TEACHING_TEACHING_SETS_H

#include "measures/analysis.h"

/* Empty samples, in one allocation from the analysis. */
Status teaching_sets_new(Analysis *analysis, size_t count, TeachingSets *out);
/* Frees the result's teaching sets, and gives it these, which may be {0}. It cannot fail. */
void teaching_sets_replace(Analysis *analysis, Result *result, TeachingSets sets);

/* Gives the result a teaching set for every target, in `order`, or by index if that is NULL. Row c
 * of `points` has the points of target c. */
Status teaching_sets_keep_all(Analysis *analysis, Result *result, const size_t *order,
                              const Rows *points);
Status teaching_sets_keep_one(Analysis *analysis, Result *result, size_t target,
                              const Word *points);
/* Sets the row of each set's target to its points. */
void teaching_sets_to_points(TeachingSets sets, Rows *points);

/* The targets that must not fit a teaching set. */
typedef enum {
  AGAINST_ALL_TARGETS,
  AGAINST_LATER_TARGETS /* all but those of the earlier teaching sets, as in a teaching plan */
} TeachingRivals;

/* Whether its target fits it, the teacher may give it, and it is within the upper bound. */
bool teaching_set_is_legal(const Class *cls, const Result *result, TeachingSet set);
/* Whether the result's teaching sets are legal, are for distinct targets, and fit no rival. */
bool teaching_sets_check(Arena *scratch, const Class *cls, const Result *result,
                         TeachingRivals rivals);

#endif
