/* The symmetries of a class: the point permutations and label flips that keep both C and H. */
#ifndef DIMSAT_CLASS_SYMMETRY_H
#define DIMSAT_CLASS_SYMMETRY_H

#include "class/class.h"
#include "class/group.h"

typedef struct {
  Group group;           /* each generator is known to keep the rows */
  bool complete;         /* false: time ran out, and this is a subgroup */
  double order_mantissa; /* if complete, the order is mantissa * 10^exponent */
  int order_exponent;
} SymmetryGroup;

/* Gives up after `seconds`, which is no failure. With 0 it never gives up, and the generators then
 * depend on the class alone. */
Status symmetry_find(Arena *arena, const Class *cls, double seconds, SymmetryGroup *out);
/* The same for the symmetries that only permute the points. */
Status symmetry_find_without_flips(Arena *arena, const Class *cls, double seconds,
                                   SymmetryGroup *out);

#endif
