#include "base/rows.h"

enum { BATCH = 64 };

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

INLINE size_t home_of(const RowSet *set, const Word *row) {
  return bits_hash(row, set->rows.words) & (set->slot_count - 1);
}

/* The slot that has the row, or the empty one where it belongs. */
INLINE uint32_t *slot_from(const RowSet *set, const Word *row, size_t at) {
  while (set->slots[at] &&
         !bits_equal(rows_at(&set->rows, set->slots[at] - 1), row, set->rows.words))
    at = (at + 1) & (set->slot_count - 1);
  return &set->slots[at];
}

static uint32_t *slot_of(const RowSet *set, const Word *row) {
  return slot_from(set, row, home_of(set, row));
}

/* A large index misses the cache on each row, so the slots of many are fetched at once. */
static void fetch_homes(const RowSet *set, const Word *rows, size_t count, size_t *homes) {
  for (size_t i = 0; i < count; i++) {
    homes[i] = home_of(set, rows + i * set->rows.words);
    __builtin_prefetch(&set->slots[homes[i]]);
  }
}

static Status rebuild_index(Arena *arena, RowSet *set) {
  if (set->rows.count >= UINT32_MAX / 2) return run_no_memory(arena->run);
  size_t slot_count = 16;
  while (slot_count <= 2 * set->rows.count) slot_count *= 2;
  uint32_t *slots = NEW(arena, uint32_t, slot_count);
  if (!slots) return DIMSAT_NO_MEMORY;
  RowSet rebuilt = {set->rows, slots, slot_count};
  for (size_t first = 0; first < set->rows.count; first += BATCH) {
    if (first && first % (1 << 16) == 0) TRY(run_poll(arena->run));
    size_t homes[BATCH], count = MIN(BATCH, set->rows.count - first);
    fetch_homes(&rebuilt, rows_at(&set->rows, first), count, homes);
    for (size_t i = 0; i < count; i++) {
      size_t at = homes[i];
      while (slots[at]) at = (at + 1) & (slot_count - 1);
      slots[at] = (uint32_t)(first + i) + 1;
    }
  }
  arena_release(arena, set->slots);
  *set = rebuilt;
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
  if (!set->slots) {
    for (size_t i = 0; i < count; i++) indices[i] = NONE;
    return;
  }
  fetch_homes(set, rows, count, indices);
  for (size_t i = 0; i < count; i++)
    for (size_t step = 0; step < 2; step++) {
      uint32_t slot = set->slots[(indices[i] + step) & (set->slot_count - 1)];
      __builtin_prefetch(rows_at(&set->rows, slot - (slot > 0)));
    }
  for (size_t i = 0; i < count; i++)
    indices[i] = (size_t)*slot_from(set, rows + i * set->rows.words, indices[i]) - 1;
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
