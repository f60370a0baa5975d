/* Lists and sets of bit rows of one width. */
#ifndef DIMSAT_BASE_ROWS_H
#define DIMSAT_BASE_ROWS_H

#include "base/hash_index.h"

typedef struct {
  Word *bits;          /* the rows, end to end */
  size_t width, words; /* of one row */
  size_t count, capacity;
} Rows;

static inline Rows rows_empty(size_t width) {
  return (Rows){.width = width, .words = words_for(width)};
}
INLINE Word *rows_at(const Rows *rows, size_t index) { return rows->bits + index * rows->words; }
/* A view of some of the rows. It must not grow. */
static inline Rows rows_slice(const Rows *rows, size_t first, size_t count) {
  return (Rows){.bits = rows_at(rows, first),
                .width = rows->width,
                .words = rows->words,
                .count = count,
                .capacity = count};
}

/* `count` rows of zeros. */
Status rows_new(Arena *arena, size_t width, size_t count, Rows *out);
/* Makes room for `count` rows in all. */
Status rows_reserve(Arena *arena, Rows *rows, size_t count);
/* `row` must not lie in `rows`. */
Status rows_push(Arena *arena, Rows *rows, const Word *row);
/* Row x of `out` holds the indices of the rows that have bit x. */
Status rows_transpose(Arena *arena, const Rows *rows, Rows *out);
/* The same for a band of at most 64 rows, whose columns are 64 * `words` single words, and back. */
void band_to_columns(const Word *band, size_t height, size_t words, Word *columns);
void band_from_columns(const Word *columns, size_t words, Word *band);

/* Distinct rows, numbered in the order in which they came. Holds fewer than 2^31. */
typedef struct {
  Rows rows;
  HashIndex index; /* has no slots until a row is added, or after it is dropped */
} RowSet;

static inline RowSet rowset_empty(size_t width) { return (RowSet){.rows = rows_empty(width)}; }
/* Indexes rows that are distinct already, without copying them. The set must not grow. */
Status rowset_over(Arena *arena, const Rows *rows, RowSet *out);
/* The row's index, or NONE. */
size_t rowset_find(const RowSet *set, const Word *row);
/* The same for at most LOOKUP_BATCH rows, end to end. Faster: their cache misses overlap. */
void rowset_find_many(const RowSet *set, const Word *rows, size_t count, size_t *indices);
/* Adds the row unless it is there. `index` may be NULL; a new row gets the old count. */
Status rowset_add(Arena *arena, RowSet *set, const Word *row, size_t *index);
/* Empties the set, and keeps its memory. */
void rowset_clear(RowSet *set);
/* Frees the index, after which the rows may be changed as long as they stay distinct. No row is
 * found until rowset_add has built it again. */
void rowset_drop_index(Arena *arena, RowSet *set);

#endif
