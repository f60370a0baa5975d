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
void lessons_drop(Analysis *analysis, Result *result);
/* Gives each target the image of its orbit's leader's row of `sets`. */
Status lessons_spread(Arena *scratch, Analysis *analysis, Rows *sets);

typedef enum {
  TAUGHT_ALONE,   /* no other target fits a lesson */
  TAUGHT_IN_ORDER /* none but those of earlier lessons */
} Taught;

/* Whether its target fits it, and it is no wider than the result's upper bound. */
bool lesson_is_legal(const Class *cls, const Result *result, Lesson lesson);
/* Whether the result's lessons are legal, for distinct targets, and follow the rule. */
bool lessons_check(Arena *scratch, const Class *cls, const Result *result, Taught rule);

#endif
