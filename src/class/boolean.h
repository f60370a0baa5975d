/* Majority votes, and projections of Boolean functions. Variables count from 0, and variable 0 (x1)
 * is the first bit of a word, so it is the highest bit of the point's number. */
#ifndef DIMSAT_CLASS_BOOLEAN_H
#define DIMSAT_CLASS_BOOLEAN_H

#include "class/class.h"

/* Sets `out` to the points that at least half of the rows label 1. */
Status rows_majority(Run *run, const Rows *rows, Word *out);

/* The word that `point` becomes when the variable is set to `value`. */
INLINE size_t point_project(size_t point, size_t variables, size_t variable, bool value) {
  size_t bit = (size_t)1 << (variables - 1 - variable);
  return value ? point | bit : point & ~bit;
}
/* Sets `out`, which may be `row`, to the function with that variable fixed, on the same domain. */
void row_project(const Word *row, size_t variables, size_t variable, bool value, Word *out);

typedef struct {
  size_t target, variable;
  bool value;
} Projection;

/* Finds a projection of a target that is not a target. C is projection-closed if there is none, and
 * then `out->target` is NONE. The class must have `variables`. */
Status class_escaping_projection(Run *run, const Class *cls, Projection *out);

#endif
