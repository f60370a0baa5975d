/* The symmetries that only flip labels. They form a linear space over GF(2), which for a linear
 * code is the code itself.
 *
 * A sample on fewer points than the dimension of that space misses the flips of one of them. So
 * with each row that fits it there is another, and no row has a teaching set so small. */
#ifndef DIMSAT_CLASS_TRANSLATIONS_H
#define DIMSAT_CLASS_TRANSLATIONS_H

#include "base/rows.h"

/* Independent sets of points, each of which can be flipped in all the rows to give the same rows
 * again. They nearly always span all such sets. The rows are distinct, and there is at least one.
 */
Status translations_basis(Arena *arena, const Rows *rows, Rows *basis);

#endif
