/* Lessons as witnesses: making them from sets of points, and checking them. */
#ifndef DIMSAT_MEASURES_LESSONS_H
#define DIMSAT_MEASURES_LESSONS_H

#include "measures/shared.h"

/* Replaces the result's lessons. Lesson i is for targets[i], or for target i if that is NULL, and
 * takes the points in that target's row of `sets`. */
Status lessons_keep(Analysis *analysis, Result *result, const size_t *targets, size_t count,
                    const Rows *sets);
/* The same for a single lesson. */
Status lessons_keep_one(Analysis *analysis, Result *result, size_t target, const Word *points);
/* Gives each target the image of its orbit's leader's row of `sets`. */
Status lessons_spread(Arena *scratch, Analysis *analysis, Rows *sets);

typedef enum {
  TAUGHT_ALONE,    /* no other target fits a lesson */
  TAUGHT_IN_ORDER, /* none but those of earlier lessons */
  TAUGHT_NO_CLASH  /* none whose own lesson is fitted in return; lesson i is for target i */
} Taught;

/* Whether the result's lessons are for distinct targets, which fit them, are no wider than its
 * upper bound, and follow the rule. */
bool lessons_check(Arena *scratch, const Class *cls, const Result *result, Taught rule);

#endif
