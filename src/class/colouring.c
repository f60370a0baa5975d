/* Colour refinement. An example's colour is the sum over the rows that have it, and a row's is the
 * sum over its examples. Both sums go through a table with an entry for each value of each byte of
 * a row, so that a row costs a step for eight points. */
#include "class/colouring.h"

#include "base/pace.h"
#include "base/tuning/symmetry.h"

enum { BYTE_BITS = 8, BYTE_VALUES = 1 << BYTE_BITS };

/* What sets the examples of the fixed labelling apart. No count of rows has this bit. */
static const Word FIXED_MARK = (Word)1 << (WORD_BITS - 1);

typedef struct {
  Word by_value[BYTE_VALUES];
} ByteTable;

INLINE size_t bytes_for(size_t points) { return (points + BYTE_BITS - 1) / BYTE_BITS; }

INLINE size_t row_byte(const Word *row, size_t byte) {
  size_t shift = byte % sizeof(Word) * BYTE_BITS;
  return (row[byte / sizeof(Word)] >> shift) % BYTE_VALUES;
}

/* The label at a point, in a row whose byte there has this value. */
INLINE bool label_in_byte(size_t value, size_t point) { return (value >> (point % BYTE_BITS)) & 1; }

/* Sets sums[e] to the total weight of the rows that have example e. NULL weighs each row 1. */
static Status sum_by_example(Run *run, const Rows *rows, ByteTable *tables, const Word *weights,
                             Word *sums) {
  size_t bytes = bytes_for(rows->width);
  memset(tables, 0, bytes * sizeof *tables);
  for (size_t i = 0; i < rows->count; i++) {
    TRY(pace_step(run, i, bytes));
    const Word *row = rows_at(rows, i);
    Word weight = weights ? weights[i] : 1;
    for (size_t b = 0; b < bytes; b++) tables[b].by_value[row_byte(row, b)] += weight;
  }
  bits_clear(sums, 2 * rows->width);
  for (size_t x = 0; x < rows->width; x++)
    for (size_t value = 0; value < BYTE_VALUES; value++)
      sums[example_of(x, label_in_byte(value, x))] += tables[x / BYTE_BITS].by_value[value];
  return DIMSAT_OK;
}

static Status colour_rows(Run *run, const Class *cls, ByteTable *tables,
                          ClassColouring *colouring) {
  size_t bytes = bytes_for(cls->points);
  memset(tables, 0, bytes * sizeof *tables);
  for (size_t x = 0; x < cls->points; x++) {
    Word by_label[] = {word_mix(colouring->of_example[example_of(x, false)]),
                       word_mix(colouring->of_example[example_of(x, true)])};
    for (size_t value = 0; value < BYTE_VALUES; value++)
      tables[x / BYTE_BITS].by_value[value] += by_label[label_in_byte(value, x)];
  }
  for (size_t i = 0; i < cls->hypotheses.count; i++) {
    TRY(pace_step(run, i, bytes));
    const Word *row = rows_at(&cls->hypotheses, i);
    Word sum = 0;
    for (size_t b = 0; b < bytes; b++) sum += tables[b].by_value[row_byte(row, b)];
    bool is_target = i < cls->targets.count;
    colouring->of_row[i] = 2 * word_mix(sum) + is_target;
  }
  return DIMSAT_OK;
}

static Status all_distinct(Arena *arena, const Word *colours, size_t count, bool *distinct) {
  RowSet seen = rowset_empty(WORD_BITS);
  for (size_t i = 0; i < count; i++) TRY(rowset_add(arena, &seen, &colours[i], NULL));
  *distinct = seen.rows.count == count;
  return DIMSAT_OK;
}

Status colour_class(Arena *arena, const Class *cls, const Word *fixed, ClassColouring *out) {
  const Rows *rows = &cls->hypotheses;
  size_t examples = 2 * cls->points;
  ByteTable *tables = NEW(arena, ByteTable, bytes_for(cls->points));
  *out = (ClassColouring){.frequency = NEW(arena, Word, examples),
                          .of_example = NEW(arena, Word, examples),
                          .of_row = NEW(arena, Word, rows->count)};
  if (!tables || !out->frequency || !out->of_example || !out->of_row) return DIMSAT_NO_MEMORY;
  TRY(sum_by_example(arena->run, rows, tables, NULL, out->frequency));
  bits_copy(out->of_example, out->frequency, examples);
  for (size_t round = 0; round < COLOURING_ROUNDS; round++) {
    if (round) TRY(sum_by_example(arena->run, rows, tables, out->of_row, out->of_example));
    if (fixed)
      for (size_t x = 0; x < cls->points; x++)
        out->of_example[example_of(x, bit_get(fixed, x))] ^= FIXED_MARK;
    TRY(colour_rows(arena->run, cls, tables, out));
  }
  return all_distinct(arena, out->of_example, examples, &out->rigid);
}

HOT static size_t ones_in_common(const Rows *columns, size_t x, size_t y) {
  return bits_count_common(rows_at(columns, x), rows_at(columns, y), columns->words);
}

/* Mixes into each pair's colour how many of the rows have both examples. The two examples' own
 * colours are added up, so their order does not matter. */
static Status refine_pairs(Arena *arena, const Rows *rows, ClassColouring *colouring) {
  size_t examples = 2 * rows->width;
  Rows columns;
  TRY(rows_transpose(arena, rows, &columns));
  size_t *ones = NEW(arena, size_t, rows->width);
  if (!ones) return DIMSAT_NO_MEMORY;
  Pace pace = {0};
  for (size_t x = 0; x < rows->width; x++) {
    TRY(pace_spend(&pace, arena->run, x * columns.words));
    ones[x] = ones_in_common(&columns, x, x);
    for (size_t y = 0; y < x; y++) {
      size_t both = ones_in_common(&columns, x, y);
      size_t neither = rows->count - ones[x] - ones[y] + both;
      size_t by_labels[2][2] = {{neither, ones[y] - both}, {ones[x] - both, both}};
      for (Example e = example_of(x, false); e <= example_of(x, true); e++)
        for (Example f = example_of(y, false); f <= example_of(y, true); f++) {
          Word count = word_mix(by_labels[example_label(e)][example_label(f)]);
          Word ends = word_mix(colouring->of_example[e]) + word_mix(colouring->of_example[f]);
          Word *colour = &colouring->of_pair[e * examples + f];
          *colour = word_mix(*colour + count + ends);
        }
    }
  }
  arena_release(arena, columns.bits);
  return DIMSAT_OK;
}

Status colour_pairs(Arena *arena, const Class *cls, ClassColouring *colouring) {
  size_t examples = 2 * cls->points;
  colouring->of_pair = NEW(arena, Word, examples * examples);
  if (!colouring->of_pair) return DIMSAT_NO_MEMORY;
  TRY(refine_pairs(arena, &cls->targets, colouring));
  if (cls->hypotheses.count == cls->targets.count) return DIMSAT_OK;
  return refine_pairs(arena, &cls->hypotheses, colouring);
}
