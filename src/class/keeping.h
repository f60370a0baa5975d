/* Testing whether permutations keep a class, by looking up the image of every row. */
#ifndef DIMSAT_CLASS_KEEPING_H
#define DIMSAT_CLASS_KEEPING_H

#include "class/class.h"
#include "class/group.h"

/* Adds to `kept`, in their order, those of the candidates that map C onto C and H onto H. Each must
 * take points to points. `hypotheses` is the class's rows, as a set. */
Status permutations_keeping(Arena *arena, const Class *cls, const RowSet *hypotheses,
                            const Group *candidates, Group *kept);

#endif
