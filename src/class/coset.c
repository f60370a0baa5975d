/* 2^k distinct rows that lie in a coset of dimension k are all of it. So it is enough to find the
 * span of the differences from the first row, and to stop once that passes dimension k. */
#include "class/coset.h"

#include "base/linear.h"
#include "base/pace.h"

Status coset_basis(Arena *arena, const Rows *rows, Rows *basis) {
  *basis = rows_empty(rows->width);
  bool power_of_two = word_count(rows->count) == 1;
  if (!power_of_two) return DIMSAT_OK;
  size_t dimension = word_first(rows->count), words = rows->words;
  LinearBasis span = linear_basis_empty(rows->width);
  const Word *first = rows_at(rows, 0);
  Word *difference = NEW(arena, Word, words);
  if (!difference) return DIMSAT_NO_MEMORY;
  for (size_t i = 1; i < rows->count; i++) {
    TRY(pace_step(arena->run, i, dimension * words));
    for (size_t w = 0; w < words; w++) difference[w] = rows_at(rows, i)[w] ^ first[w];
    TRY(linear_basis_extend(arena, &span, difference));
    if (span.rows.count > dimension) return DIMSAT_OK;
  }
  assert(span.rows.count == dimension);
  *basis = span.rows;
  return DIMSAT_OK;
}
