/* The rows that have a 1 are counted for 64 points at once, in binary: plane b holds bit b of each
 * point's count. */
#include "measures/consistency/peeling.h"

#include "base/tuning/consistency.h"

enum { PLANES = 7 };
_Static_assert(PEELED_ROWS < 1 << PLANES, "a count of rows must fit");

/* The rows of a span that may yet be witnesses. */
typedef struct {
  const ColumnMajor *rows;
  size_t first;
  uint8_t at[PEELED_ROWS];
  size_t count;
} UsefulRows;

INLINE Word useful_word(const UsefulRows *useful, size_t i, size_t w) {
  return *column_major_at(useful->rows, useful->first + useful->at[i], w);
}

INLINE void peel_rows(UsefulRows *useful, Open open, size_t to_come, size_t words) {
  size_t kept = 0;
  for (size_t i = 0; i < useful->count; i++) {
    size_t agreeing = 0;
    Word refuters = 0;
    for (size_t w = 0; w < words; w++) {
      Word labels = useful_word(useful, i, w);
      agreeing += word_count((labels & open.with[1][w]) | (~labels & open.with[0][w]));
      refuters |= (labels & open.with[0][w]) | (~labels & open.with[1][w]);
    }
    useful->at[kept] = useful->at[i];
    kept += (agreeing + 1 >= to_come) & (refuters != 0);
  }
  useful->count = kept;
}

/* The points whose count is at least `least`. */
INLINE Word counts_at_least(const Word *counts, size_t least) {
  Word enough = ~(Word)0;
  for (size_t plane = 0; plane < PLANES; plane++) {
    Word needs_bit = -(Word)((least >> plane) & 1);
    enough = (enough & counts[plane]) | ((enough | counts[plane]) & ~needs_bit);
  }
  return enough;
}

/* Returns whether it closed any. */
INLINE bool peel_examples(const UsefulRows *useful, Open open, size_t to_come, size_t words) {
  Word closed = 0;
  for (size_t w = 0; w < words; w++) {
    Word ones[PLANES] = {0};
    Word any = 0, all = ~(Word)0;
    for (size_t i = 0; i < useful->count; i++) {
      Word carry = useful_word(useful, i, w);
      any |= carry;
      all &= carry;
#pragma GCC unroll 7
      for (size_t plane = 0; plane < PLANES; plane++) {
        ones[plane] ^= carry;
        carry &= ~ones[plane];
      }
    }
    Word kept[2] = {any & ~counts_at_least(ones, useful->count + 2 - to_come),
                    ~all & counts_at_least(ones, to_come - 1)};
    for (size_t label = 0; label < 2; label++) {
      closed |= open.with[label][w] & ~kept[label];
      open.with[label][w] &= kept[label];
    }
  }
  return closed;
}

INLINE bool peel_with_width(Pace *pace, Open open, UsefulRows *useful, size_t to_come,
                            size_t words) {
  size_t counted = NONE;
  for (;;) {
    pace->work += WORK_PER_FILTER + WORK_PER_PEELED_WORD * useful->count * words;
    peel_rows(useful, open, to_come, words);
    if (useful->count < to_come) return false;
    if (useful->count == counted) return true;
    counted = useful->count;
    if (!peel_examples(useful, open, to_come, words)) return true;
    if (open_points(open, words) < to_come) return false;
  }
}

HOT bool peel(Pace *pace, Open open, const ColumnMajor *rows, RowSpan span, Example required,
              size_t to_come) {
  ASSERT_HOT(span_length(span) <= PEELED_ROWS && to_come > 0);
  UsefulRows useful = {.rows = rows, .first = span.begin};
  size_t count = 0;
  size_t point = required == NO_EXAMPLE ? 0 : example_point(required);
  for (size_t i = 0; i < span_length(span); i++) {
    Word labels = *column_major_at(rows, span.begin + i, point / WORD_BITS);
    useful.at[count] = (uint8_t)i;
    count +=
        required == NO_EXAMPLE || bit_get(&labels, point % WORD_BITS) == example_label(required);
  }
  useful.count = count;
  return count >= to_come && BY_WIDTH(rows->words, peel_with_width, pace, open, &useful, to_come);
}
