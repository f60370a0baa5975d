/* Classes that are a linear code, with some labels flipped. */
#ifndef DIMSAT_CLASS_COSET_H
#define DIMSAT_CLASS_COSET_H

#include "base/rows.h"

/* If the rows are the first one plus a linear space, sets `basis` to a basis of that space, and
 * otherwise to no rows. */
Status coset_basis(Arena *arena, const Rows *rows, Rows *basis);

#endif
