#include "class/coset.h"

/* 2^k distinct rows that lie in a coset of dimension k are all of it. */
Status coset_basis(Arena *arena, const Rows *rows, Rows *basis) {
  *basis = rows_empty(rows->width);
  if (rows->count & (rows->count - 1)) return DIMSAT_OK;
  size_t dimension = word_first(rows->count), pivots[WORD_BITS] = {0};
  Word *rest = NEW(arena, Word, rows->words);
  if (!rest) return DIMSAT_NO_MEMORY;
  for (size_t i = 1; i < rows->count; i++) {
    if (i % 4096 == 0) TRY(run_poll(arena->run));
    for (size_t w = 0; w < rows->words; w++) rest[w] = rows_at(rows, i)[w] ^ rows->bits[w];
    for (size_t b = 0; b < basis->count; b++) {
      Word used = -(Word)bit_get(rest, pivots[b]);
      for (size_t w = 0; w < rows->words; w++) rest[w] ^= rows_at(basis, b)[w] & used;
    }
    if (!bits_any(rest, rows->words)) continue;
    if (basis->count == dimension) {
      basis->count = 0;
      break;
    }
    pivots[basis->count] = bits_next(rest, rows->words, 0);
    TRY(rows_push(arena, basis, rest));
  }
  return DIMSAT_OK;
}
