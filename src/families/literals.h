/* Boolean functions of n variables as rows over the 2^n words. Variables count from 0, and variable
 * 0 is the highest bit of a word's number. */
#ifndef DIMSAT_FAMILIES_LITERALS_H
#define DIMSAT_FAMILIES_LITERALS_H

#include "base/rows.h"

/* The rows of all 2n literals: each variable, and then its negation. */
Status literal_rows(Arena *arena, size_t n, Rows *out);

INLINE size_t literals_variables(const Rows *literals) { return literals->count / 2; }
INLINE const Word *literal_row(const Rows *literals, size_t variable, bool negated) {
  return rows_at(literals, 2 * variable + negated);
}

/* Sets `out`, which must not be `function`, to the function with that variable negated. */
void negate_variable(const Rows *literals, size_t variable, const Word *function, Word *out);
/* Whether negating the variable changes the function. `spare` has room for a row. */
bool depends_on_variable(const Rows *literals, size_t variable, const Word *function, Word *spare);

#endif
