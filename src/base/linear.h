/* Gaussian elimination over GF(2), a row at a time.
 *
 * The pivot of a row of the basis is its first 1, and every later row has 0 there. So one pass in
 * order clears all the pivots from a vector, and what is left is zero just if the vector is in the
 * span. */
#ifndef DIMSAT_BASE_LINEAR_H
#define DIMSAT_BASE_LINEAR_H

#include "base/rows.h"

typedef struct {
  Rows rows;
  VECTOR(size_t) pivots; /* by row */
} LinearBasis;

static inline LinearBasis linear_basis_empty(size_t width) {
  return (LinearBasis){.rows = rows_empty(width)};
}

/* Makes the span include `vector`, which it overwrites. The basis gains a row unless the span
 * included it already. */
static inline Status linear_basis_extend(Arena *arena, LinearBasis *basis, Word *vector) {
  size_t words = basis->rows.words;
  for (size_t i = 0; i < basis->rows.count; i++) {
    const Word *row = rows_at(&basis->rows, i);
    Word if_used = -(Word)bit_get(vector, basis->pivots.at[i]);
    for (size_t w = 0; w < words; w++) vector[w] ^= row[w] & if_used;
  }
  size_t pivot = bits_next(vector, words, 0);
  if (pivot == NONE) return DIMSAT_OK;
  TRY(PUSH(arena, basis->pivots, pivot));
  return rows_push(arena, &basis->rows, vector);
}

#endif
