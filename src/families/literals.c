/* Negating a variable exchanges each word with the one a fixed distance away, so it is a pair of
 * shifts or, for a long distance, an exchange of machine words. */
#include "families/literals.h"

Status literal_rows(Arena *arena, size_t n, Rows *out) {
  TRY(rows_new(arena, word_bit(n), 2 * n, out));
  for (size_t variable = 0; variable < n; variable++)
    for (size_t x = 0; x < out->width; x++) {
      bool is_zero = !(x & word_bit(n - 1 - variable));
      bit_set(rows_at(out, 2 * variable + is_zero), x);
    }
  return DIMSAT_OK;
}

void negate_variable(const Rows *literals, size_t variable, const Word *function, Word *out) {
  size_t distance = literals->width >> (variable + 1);
  if (distance >= WORD_BITS) {
    for (size_t w = 0; w < literals->words; w++) out[w] = function[w ^ (distance / WORD_BITS)];
    return;
  }
  const Word *is_one = literal_row(literals, variable, false);
  for (size_t w = 0; w < literals->words; w++) {
    Word lowered = (function[w] & is_one[w]) >> distance;
    Word raised = (function[w] << distance) & is_one[w];
    out[w] = lowered | raised;
  }
}

bool depends_on_variable(const Rows *literals, size_t variable, const Word *function, Word *spare) {
  negate_variable(literals, variable, function, spare);
  return !bits_equal(spare, function, literals->words);
}
