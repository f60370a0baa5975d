/* The inner loop of the searches for cdim, sdim and sph: one pass over a list of rows that keeps
 * those with the right number of some examples. It uses AVX-512 where the processor has it. */
#ifndef DIMSAT_SEARCH_ROW_FILTER_H
#define DIMSAT_SEARCH_ROW_FILTER_H

#include "class/sample.h"

/* Rows stored word by word, so that a vector holds the same word of several rows. */
typedef struct {
  Word *bits; /* word 0 of `capacity` rows, then word 1 of each, and so on */
  size_t words, count, capacity;
} ColumnMajor;

INLINE Word *column_major_at(const ColumnMajor *rows, size_t row, size_t word) {
  return rows->bits + word * rows->capacity + row;
}
/* Makes room for `more` rows after those that are there. */
Status column_major_reserve(Arena *arena, ColumnMajor *rows, size_t more);
Status column_major_from_rows(Arena *arena, const Rows *rows, ColumnMajor *out);

typedef struct {
  size_t words;           /* that are looked at; any further ones are only copied */
  Example required;       /* a row without it is dropped; or NO_EXAMPLE */
  const Word *counted[2]; /* by label: the points at which having that label counts */
  size_t least, most;     /* a row is kept if its count lies in this range */
  /* These two are updated for the rows kept. */
  Word *seen[2]; /* by label: the points at which one has it; or NULL */
  size_t fewest; /* the least count; start from 0 if it is not wanted */
} RowFilter;

/* Goes through the rows from `begin` up to `end`, and returns how many are kept. Appends them to
 * `to`, unless that is NULL. It must have room for them, or be `from` with a count of at most
 * `begin`. */
size_t filter_rows(RowFilter *filter, const ColumnMajor *from, size_t begin, size_t end,
                   ColumnMajor *to);
/* The same on any processor. */
size_t filter_rows_plainly(RowFilter *filter, const ColumnMajor *from, size_t begin, size_t end,
                           ColumnMajor *to);

#endif
