/* TeachingSets as witnesses: making them from sets of points, and checking them. */
#ifndef DIMSAT_MEASURES_TEACHING_TEACHING_SETS_H
#define DIMSAT_MEASURES_TEACHING_TEACHING_SETS_H

#include "base/pool.h"
#include "measures/narrowing.h"
#include "measures/targets.h"

/* Replaces the result's lessons. TeachingSet i is for targets[i], or for target i if that is NULL,
 * and takes the points in that target's row of `sets`. */
Status teaching_sets_keep(Analysis *analysis, Result *result, const size_t *targets, size_t count,
                          const Rows *sets);
/* The same for a single lesson. */
Status teaching_sets_keep_one(Analysis *analysis, Result *result, size_t target,
                              const Word *points);
void teaching_sets_drop(Analysis *analysis, Result *result);
/* Gives each target the image of its orbit's leader's row of `sets`. */
Status teaching_sets_spread(Arena *scratch, Analysis *analysis, Rows *sets);

typedef enum {
  TAUGHT_ALONE,   /* no other target fits a lesson */
  TAUGHT_IN_ORDER /* none but those of earlier teaching_sets */
} Taught;

/* Whether its target fits it, and it is no wider than the result's upper bound. */
bool teaching_set_is_legal(const Class *cls, const Result *result, TeachingSet lesson);
/* Whether the result's lessons are legal, for distinct targets, and follow the rule. */
bool teaching_sets_check(Arena *scratch, const Class *cls, const Result *result, Taught rule);

#endif
