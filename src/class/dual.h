/* The dual of a class: its targets become the points, and its distinct columns the targets. It has
 * H = C. Point i is target i, and the columns keep their order. dimsat_class_dual carries names
 * over where there are any, and a column has that of its first point. */
#ifndef DIMSAT_CLASS_DUAL_H
#define DIMSAT_CLASS_DUAL_H

#include "class/class.h"

/* The rows of the dual, however wide they are. `first_points` may be NULL; else it is set to the
 * points whose column no earlier point has. */
Status dual_rows(Arena *arena, const Rows *targets, Word *first_points, Rows *out);

#endif
