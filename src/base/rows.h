/* Lists and sets of bit rows of one width. */
#ifndef DIMSAT_BASE_ROWS_H
#define DIMSAT_BASE_ROWS_H

#include "base/arena.h"
#include "base/bits.h"

typedef struct {
  Word *bits;
  size_t width, words; /* of one row */
  size_t count, capacity;
} Rows;

static inline Rows rows_empty(size_t width) {
  return (Rows){.width = width, .words = words_for(width)};
}
INLINE Word *rows_at(const Rows *rows, size_t index) { return rows->bits + index * rows->words; }
/* A view of some of the rows. It must not grow. */
static inline Rows rows_slice(const Rows *rows, size_t first, size_t count) {
  return (Rows){rows_at(rows, first), rows->width, rows->words, count, count};
}

/* `count` rows of zeros. */
Status rows_new(Arena *arena, size_t width, size_t count, Rows *out);
/* `row` must not lie in `rows`. */
Status rows_push(Arena *arena, Rows *rows, const Word *row);
/* Row x of `out` holds the indices of the rows that have bit x. */
Status rows_transpose(Arena *arena, const Rows *rows, Rows *out);
/* The same for a band of at most 64 rows, whose columns are 64 * `words` single words, and back. */
void band_to_columns(const Word *band, size_t height, size_t words, Word *columns);
void band_from_columns(const Word *columns, size_t words, Word *band);

/* Distinct rows, numbered in the order in which they came. Holds fewer than 2^32. */
typedef struct {
  Rows rows;
  uint32_t *slots; /* a row's index plus 1, or 0 */
  size_t slot_count;
} RowSet;

static inline RowSet rowset_empty(size_t width) { return (RowSet){.rows = rows_empty(width)}; }
/* Indexes rows that are distinct already, without copying them. The set must not grow. */
Status rowset_over(Arena *arena, const Rows *rows, RowSet *out);
/* The row's index, or NONE. */
size_t rowset_find(const RowSet *set, const Word *row);
/* The same for rows that lie end to end. Faster, because their cache misses overlap. */
void rowset_find_many(const RowSet *set, const Word *rows, size_t count, size_t *indices);
/* Adds the row unless it is there. `index` may be NULL; a new row gets the old count. */
Status rowset_add(Arena *arena, RowSet *set, const Word *row, size_t *index);

#endif
