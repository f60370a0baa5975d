/* A set of rows, kept as those of its words that are not zero. A few examples leave most of them
 * zero, and those cost nothing from then on. `columns` is the transpose of the rows. */
#ifndef DIMSAT_SEARCH_SPARSE_H
#define DIMSAT_SEARCH_SPARSE_H

#include "class/sample.h"

typedef struct {
  Word *bits;
  size_t *places, count; /* bits[i] is the word at places[i], in rising order */
} Sparse;

static inline Status sparse_new(Arena *arena, const Rows *columns, Sparse *out) {
  *out = (Sparse){NEW(arena, Word, columns->words), NEW(arena, size_t, columns->words), 0};
  return out->bits && out->places ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

static inline void sparse_fill(Sparse *set, const Rows *columns) {
  bits_fill(set->bits, columns->width);
  set->count = columns->words;
  for (size_t w = 0; w < columns->words; w++) set->places[w] = w;
}

/* The first row in the word with this index. */
INLINE size_t sparse_row(const Sparse *set, size_t index) {
  return set->places[index] * WORD_BITS + word_first(set->bits[index]);
}

INLINE bool sparse_fits(const Sparse *set, const Rows *columns, Example example) {
  const Word *column = rows_at(columns, example_point(example));
  Word flip = (Word)example_label(example) - 1;
  for (size_t i = 0; i < set->count; i++)
    if (set->bits[i] & (column[set->places[i]] ^ flip)) return true;
  return false;
}

/* The rows that agree with the example. `to` may be the same set as `from`. */
INLINE void sparse_keep(Sparse from, const Rows *columns, Example example, Sparse *to) {
  const Word *column = rows_at(columns, example_point(example));
  Word flip = (Word)example_label(example) - 1;
  Sparse kept = {to->bits, to->places, 0};
  for (size_t i = 0; i < from.count; i++) {
    size_t place = kept.places[kept.count] = from.places[i];
    Word bits = kept.bits[kept.count] = from.bits[i] & (column[place] ^ flip);
    kept.count += bits != 0;
  }
  *to = kept;
}

#endif
