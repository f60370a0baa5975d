/* Transposition works on squares of 64 by 64 bits, and a set is its rows with a hash index. */
#include "base/rows.h"

#include "base/pace.h"

Status rows_new(Arena *arena, size_t width, size_t count, Rows *out) {
  *out = rows_empty(width);
  out->bits = arena_alloc(arena, count, out->words * sizeof(Word));
  if (!out->bits) return DIMSAT_NO_MEMORY;
  out->count = out->capacity = count;
  return DIMSAT_OK;
}

Status rows_reserve(Arena *arena, Rows *rows, size_t count) {
  if (count <= rows->capacity) return DIMSAT_OK;
  return arena_grow(arena, &rows->bits, &rows->capacity, count, rows->words * sizeof(Word));
}

Status rows_push(Arena *arena, Rows *rows, const Word *row) {
  TRY(rows_reserve(arena, rows, rows->count + 1));
  Word *copy = rows_at(rows, rows->count++);
  if (rows->words == 1)
    *copy = *row; /* the usual width is worth saving a call */
  else
    bits_copy(copy, row, rows->words);
  return DIMSAT_OK;
}

/* ---- Transposition */

/* Swaps the two off-diagonal quarters, then those of each quarter, and so on. */
HOT static void transpose(Word square[WORD_BITS]) {
  Word low_halves = UINT32_MAX; /* of each run of 2 * half bits */
#pragma GCC unroll 6
  for (size_t half = WORD_BITS / 2; half; half /= 2) {
    for (size_t block = 0; block < WORD_BITS; block += 2 * half)
      for (size_t i = block; i < block + half; i++) {
        Word differing = ((square[i] >> half) ^ square[i + half]) & low_halves;
        square[i] ^= differing << half;
        square[i + half] ^= differing;
      }
    low_halves ^= low_halves << (half / 2);
  }
}

void band_to_columns(const Word *band, size_t height, size_t words, Word *columns) {
  ASSERT_HOT(height <= WORD_BITS);
  for (size_t w = 0; w < words; w++) {
    Word *square = columns + w * WORD_BITS;
    for (size_t i = 0; i < WORD_BITS; i++) square[i] = i < height ? band[i * words + w] : 0;
    transpose(square);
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
    TRY(pace_step(arena->run, band, rows->words * WORD_BITS));
    size_t first = band * WORD_BITS, height = MIN(WORD_BITS, rows->count - first);
    band_to_columns(rows_at(rows, first), height, rows->words, columns);
    for (size_t x = 0; x < rows->width; x++) rows_at(out, x)[band] = columns[x];
  }
  arena_release(arena, columns);
  return DIMSAT_OK;
}

/* ---- Sets */

typedef struct {
  const Rows *rows;
  const Word *row;
} WantedRow;

static inline bool is_wanted_row(const void *key, size_t item) {
  const WantedRow *wanted = key;
  return bits_equal(rows_at(wanted->rows, item), wanted->row, wanted->rows->words);
}

/* The slot that has the row, or the empty one where it belongs. */
INLINE HashSlot *slot_of(const RowSet *set, const Word *row, Word hash) {
  return hash_index_probe(&set->index, hash, is_wanted_row, &(WantedRow){&set->rows, row});
}

/* A large index misses the cache on each row, so the slots of many are fetched at once. */
static void hash_and_prefetch(const HashIndex *index, const Word *rows, size_t words, size_t count,
                              Word *hashes) {
  for (size_t i = 0; i < count; i++) {
    hashes[i] = bits_hash(rows + i * words, words);
    __builtin_prefetch(hash_index_home(index, hashes[i]));
  }
}

/* The old index stays until the new one is whole, so a stop leaves the set as it was. */
static Status rebuild_index(Arena *arena, RowSet *set) {
  const Rows *rows = &set->rows;
  HashIndex index;
  TRY(hash_index_new(arena, rows->count, &index));
  Pace pace = {0};
  for (size_t first = 0; first < rows->count; first += LOOKUP_BATCH) {
    size_t count = MIN(LOOKUP_BATCH, rows->count - first);
    TRY(pace_spend(&pace, arena->run, count * rows->words));
    Word hashes[LOOKUP_BATCH];
    hash_and_prefetch(&index, rows_at(rows, first), rows->words, count, hashes);
    for (size_t i = 0; i < count; i++) hash_index_insert(&index, hashes[i], first + i);
  }
  rowset_drop_index(arena, set);
  set->index = index;
  return DIMSAT_OK;
}

Status rowset_over(Arena *arena, const Rows *rows, RowSet *out) {
  *out = (RowSet){.rows = *rows};
  return rebuild_index(arena, out);
}

size_t rowset_find(const RowSet *set, const Word *row) {
  if (!set->index.slots) return NONE;
  return hash_slot_item(slot_of(set, row, bits_hash(row, set->rows.words)));
}

/* Fetches the row that a probe will compare with. For an empty slot any row will do. */
INLINE void prefetch_row(const RowSet *set, Word hash) {
  size_t item = hash_slot_item(hash_index_home(&set->index, hash));
  __builtin_prefetch(rows_at(&set->rows, item == NONE ? 0 : item));
}

void rowset_find_many(const RowSet *set, const Word *rows, size_t count, size_t *indices) {
  assert(count <= LOOKUP_BATCH);
  if (!set->index.slots) {
    for (size_t i = 0; i < count; i++) indices[i] = NONE;
    return;
  }
  size_t words = set->rows.words;
  Word hashes[LOOKUP_BATCH];
  hash_and_prefetch(&set->index, rows, words, count, hashes);
  /* Most probes end within two slots. */
  for (size_t i = 0; i < count; i++) {
    prefetch_row(set, hashes[i]);
    prefetch_row(set, hashes[i] + 1);
  }
  for (size_t i = 0; i < count; i++)
    indices[i] = hash_slot_item(slot_of(set, rows + i * words, hashes[i]));
}

Status rowset_add(Arena *arena, RowSet *set, const Word *row, size_t *index) {
  if (hash_index_is_full(&set->index, set->rows.count)) TRY(rebuild_index(arena, set));
  HashSlot *slot = slot_of(set, row, bits_hash(row, set->rows.words));
  if (hash_slot_item(slot) == NONE) {
    TRY(rows_push(arena, &set->rows, row));
    hash_slot_fill(slot, set->rows.count - 1);
  }
  if (index) *index = hash_slot_item(slot);
  return DIMSAT_OK;
}

void rowset_clear(RowSet *set) {
  set->rows.count = 0;
  if (set->index.slots) memset(set->index.slots, 0, set->index.slot_count * sizeof(HashSlot));
}

void rowset_drop_index(Arena *arena, RowSet *set) {
  arena_release(arena, set->index.slots);
  set->index = (HashIndex){0};
}
