/* Whether a Boolean function is a linear threshold function, decided exactly. */
#ifndef DIMSAT_FAMILIES_SEPARABLE_H
#define DIMSAT_FAMILIES_SEPARABLE_H

#include "base/bits.h"

/* The threshold functions of more variables are far past the limit on labels. */
enum { SEPARABLE_MOST_VARIABLES = 7, SEPARABLE_MOST_POINTS = 1 << SEPARABLE_MOST_VARIABLES };

/* Whether a hyperplane has the function's true words on one side and the false on the other. */
bool function_is_separable(const Word *function, size_t n);

#endif
