#include "base/rows.h"

Status rows_new(Arena *arena, size_t width, size_t count, Rows *out) {
  *out = rows_empty(width);
  out->bits = arena_alloc(arena, count, out->words * sizeof(Word));
  if (!out->bits) return DIMSAT_NO_MEMORY;
  out->count = out->capacity = count;
  return DIMSAT_OK;
}

Status rows_push(Arena *arena, Rows *rows, const Word *row) {
  if (rows->count == rows->capacity)
    TRY(arena_grow(arena, &rows->bits, &rows->capacity, rows->count + 1,
                   rows->words * sizeof(Word)));
  Word *copy = rows_at(rows, rows->count++);
  if (rows->words == 1)
    *copy = *row;
  else
    bits_copy(copy, row, rows->words);
  return DIMSAT_OK;
}

/* Swaps the off-diagonal quarters, then those of each quarter, and so on. */
HOT static void transpose(Word square[WORD_BITS]) {
  Word low = 0xffffffff;
#pragma GCC unroll 6
  for (size_t half = WORD_BITS / 2; half; half /= 2, low ^= low << half)
    for (size_t base = 0; base < WORD_BITS; base += 2 * half)
      for (size_t i = base; i < base + half; i++) {
        Word swapped = (square[i] >> half ^ square[i + half]) & low;
        square[i] ^= swapped << half;
        square[i + half] ^= swapped;
      }
}

void band_to_columns(const Word *band, size_t height, size_t words, Word *columns) {
  for (size_t w = 0; w < words; w++, columns += WORD_BITS) {
    for (size_t i = 0; i < WORD_BITS; i++) columns[i] = i < height ? band[i * words + w] : 0;
    transpose(columns);
  }
}

void band_from_columns(const Word *columns, size_t words, Word *band) {
  for (size_t w = 0; w < words; w++) {
    Word square[WORD_BITS];
    bits_copy(square, columns + w * WORD_BITS, WORD_BITS);
    transpose(square);
    for (size_t i = 0; i < WORD_BITS; i++) band[i * words + w] = square[i];
  }
}

Status rows_transpose(Arena *arena, const Rows *rows, Rows *out) {
  TRY(rows_new(arena, rows->count, rows->width, out));
  Word *columns = NEW(arena, Word, rows->words * WORD_BITS);
  if (!columns) return DIMSAT_NO_MEMORY;
  for (size_t band = 0; band < out->words; band++) {
    if (band % 64 == 63) TRY(run_poll(arena->run));
    size_t first = band * WORD_BITS;
    band_to_columns(rows_at(rows, first), MIN(WORD_BITS, rows->count - first), rows->words,
                    columns);
    for (size_t x = 0; x < rows->width; x++) rows_at(out, x)[band] = columns[x];
  }
  arena_release(arena, columns);
  return DIMSAT_OK;
}

static uint32_t *slot_of(const RowSet *set, const Word *row) {
  size_t mask = set->slot_count - 1, at = bits_hash(row, set->rows.words) & mask;
  while (set->slots[at] &&
         !bits_equal(rows_at(&set->rows, set->slots[at] - 1), row, set->rows.words))
    at = (at + 1) & mask;
  return &set->slots[at];
}

static Status rebuild_index(Arena *arena, RowSet *set) {
  if (set->rows.count >= UINT32_MAX / 2) return run_no_memory(arena->run);
  size_t slot_count = 16;
  while (slot_count <= 2 * set->rows.count) slot_count *= 2;
  uint32_t *slots = NEW(arena, uint32_t, slot_count);
  if (!slots) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < set->rows.count; i++) {
    if (i % (1 << 20) == (1 << 20) - 1) TRY(run_poll(arena->run));
    size_t at = bits_hash(rows_at(&set->rows, i), set->rows.words) & (slot_count - 1);
    while (slots[at]) at = (at + 1) & (slot_count - 1);
    slots[at] = (uint32_t)i + 1;
  }
  arena_release(arena, set->slots);
  set->slots = slots;
  set->slot_count = slot_count;
  return DIMSAT_OK;
}

Status rowset_over(Arena *arena, const Rows *rows, RowSet *out) {
  *out = (RowSet){.rows = *rows};
  return rebuild_index(arena, out);
}

size_t rowset_find(const RowSet *set, const Word *row) {
  return set->slots ? (size_t)*slot_of(set, row) - 1 : NONE;
}

void rowset_find_many(const RowSet *set, const Word *rows, size_t count, size_t *indices) {
  size_t words = set->rows.words;
  for (size_t i = 0; set->slots && i < count; i++) {
    indices[i] = bits_hash(rows + i * words, words) & (set->slot_count - 1);
    __builtin_prefetch(&set->slots[indices[i]]);
  }
  for (size_t i = 0; set->slots && i < count; i++)
    if (set->slots[indices[i]]) __builtin_prefetch(rows_at(&set->rows, set->slots[indices[i]] - 1));
  for (size_t i = 0; i < count; i++) indices[i] = rowset_find(set, rows + i * words);
}

Status rowset_add(Arena *arena, RowSet *set, const Word *row, size_t *index) {
  if (2 * set->rows.count >= set->slot_count) TRY(rebuild_index(arena, set));
  uint32_t *slot = slot_of(set, row);
  if (!*slot) {
    TRY(rows_push(arena, &set->rows, row));
    *slot = (uint32_t)set->rows.count;
  }
  if (index) *index = *slot - 1;
  return DIMSAT_OK;
}
