/* Whether a permutation of the points, perhaps with flips, takes one pair (C, H) to another. */
#ifndef DIMSAT_CLASS_ISOMORPHISM_H
#define DIMSAT_CLASS_ISOMORPHISM_H

#include "class/class.h"
#include "class/group.h"

/* `map` is a permutation of the examples that has been checked on the rows, or NULL if none is. */
Status class_isomorphism(Arena *arena, const Class *from, const Class *to, bool flips,
                         const Example **map);

#endif
