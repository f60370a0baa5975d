/* A version space, kept as those words of its bit set that are not zero. A few examples leave most
 * words zero, and those cost nothing from then on, so a small space in a large class is cheap.
 *
 * `columns` is always the transpose of the class's rows. */
#ifndef DIMSAT_CLASS_SPARSE_H
#define DIMSAT_CLASS_SPARSE_H

#include "class/sample.h"

typedef struct {
  size_t place; /* the word stands for the 64 rows from 64 * place on */
  Word bits;    /* never 0 */
} SparseWord;

/* By rising place. All zeros is the empty space, and `count` is 0 just if it is empty. */
typedef VECTOR(SparseWord) SparseSpace;

/* An empty space with room for every row. */
static inline Status sparse_new(Arena *arena, const Rows *columns, SparseSpace *out) {
  *out = (SparseSpace){.at = NEW(arena, SparseWord, columns->words), .capacity = columns->words};
  return out->at ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

/* Makes it every row. It must have room. */
static inline void sparse_fill(SparseSpace *space, const Rows *columns) {
  ASSERT_HOT(space->capacity >= columns->words);
  space->count = columns->words;
  for (size_t w = 0; w < columns->words; w++) space->at[w] = (SparseWord){w, ~(Word)0};
  if (columns->width % WORD_BITS) space->at[space->count - 1].bits = word_bit(columns->width) - 1;
}

/* These two make room as they need it. */
static inline Status sparse_from_bits(Arena *arena, const Word *set, size_t words,
                                      SparseSpace *space) {
  space->count = 0;
  for (size_t w = 0; w < words; w++)
    if (set[w]) TRY(PUSH(arena, *space, (SparseWord){w, set[w]}));
  return DIMSAT_OK;
}

static inline Status sparse_copy(Arena *arena, const SparseSpace *from, SparseSpace *to) {
  TRY(RESERVE(arena, *to, from->count));
  to->count = from->count;
  if (from->count) memcpy(to->at, from->at, from->count * sizeof *to->at);
  return DIMSAT_OK;
}

/* The first row in the word with this index. */
INLINE size_t sparse_row(const SparseSpace *space, size_t index) {
  return space->at[index].place * WORD_BITS + word_first(space->at[index].bits);
}

/* The number of rows. */
INLINE size_t sparse_size(const SparseSpace *space) {
  size_t size = 0;
  for (size_t i = 0; i < space->count; i++) size += word_count(space->at[i].bits);
  return size;
}

/* The number of rows that label the point 1. */
INLINE size_t sparse_ones(const SparseSpace *space, const Rows *columns, size_t point) {
  const Word *column = rows_at(columns, point);
  size_t ones = 0;
  for (const SparseWord *word = space->at; word != space->at + space->count; word++)
    ones += word_count(word->bits & column[word->place]);
  return ones;
}

/* The rows of the word that agree with the example. */
INLINE Word sparse_word_agreeing(SparseWord word, const Word *column, Example example) {
  return word.bits & word_with_label(column[word.place], example_label(example));
}

/* Whether some row agrees with the example. */
INLINE bool sparse_fits(const SparseSpace *space, const Rows *columns, Example example) {
  const Word *column = rows_at(columns, example_point(example));
  for (size_t i = 0; i < space->count; i++)
    if (sparse_word_agreeing(space->at[i], column, example)) return true;
  return false;
}

/* Whether every row that agrees with the premise agrees with the conclusion. */
INLINE bool sparse_implies(const SparseSpace *space, const Rows *columns, Example premise,
                           Example conclusion) {
  const Word *premise_column = rows_at(columns, example_point(premise));
  const Word *conclusion_column = rows_at(columns, example_point(conclusion));
  for (size_t i = 0; i < space->count; i++) {
    Word with_premise = sparse_word_agreeing(space->at[i], premise_column, premise);
    Word against = sparse_word_agreeing(space->at[i], conclusion_column, conclusion ^ 1);
    if (with_premise & against) return false;
  }
  return true;
}

/* Writes the words of `from` that have rows with the example, and returns their number. With
 * `write_all` the loop has no branch, but may also overwrite the word after those. */
INLINE size_t sparse_write_agreeing(const SparseSpace *from, const Rows *columns, Example example,
                                    bool write_all, SparseWord *out) {
  const Word *column = rows_at(columns, example_point(example));
  const SparseWord *words = from->at;
  size_t kept = 0;
  for (size_t i = 0, count = from->count; i < count; i++) {
    SparseWord word = {words[i].place, sparse_word_agreeing(words[i], column, example)};
    if (write_all || word.bits) out[kept] = word;
    kept += word.bits != 0;
  }
  return kept;
}

/* Sets `to` to the rows of `from` that agree with the example. `to` is `from`, or has room for as
 * many words. */
INLINE void sparse_keep(const SparseSpace *from, const Rows *columns, Example example,
                        SparseSpace *to) {
  ASSERT_HOT(to->capacity >= from->count);
  to->count = sparse_write_agreeing(from, columns, example, true, to->at);
}

/* The same, but if no row agrees it returns false and leaves `to` as it was. */
INLINE bool sparse_keep_if_fits(const SparseSpace *from, const Rows *columns, Example example,
                                SparseSpace *to) {
  ASSERT_HOT(to->capacity >= from->count);
  size_t kept = sparse_write_agreeing(from, columns, example, false, to->at);
  if (kept) to->count = kept;
  return kept != 0;
}

#endif
