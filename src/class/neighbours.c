/* A row's hash is the XOR of a key for each point where it differs from the first row, so the hash
 * after a flip takes one step however wide the row is. Only those points are flipped: that finds
 * each edge once, and in a sparse class they are few. */
#include "class/neighbours.h"

typedef struct {
  const Rows *rows;
  Word *keys, *hashes;
  uint32_t *slots; /* a row's index plus 1, or 0 */
  size_t mask;
} Index;

static Status poll_rows(Run *run, const Rows *rows, size_t row) {
  return row % 256 == 255 || rows->width > 1024 ? run_poll(run) : DIMSAT_OK;
}

static Status index_rows(Arena *scratch, const Rows *rows, Index *index) {
  size_t slots = 16;
  while (slots < 4 * rows->count) slots *= 2;
  Word *keys = NEW(scratch, Word, rows->width + rows->count + slots / 2);
  if (!keys) return DIMSAT_NO_MEMORY;
  Word *hashes = keys + rows->width;
  *index = (Index){rows, keys, hashes, (uint32_t *)(hashes + rows->count), slots - 1};
  for (size_t x = 0; x < rows->width; x++) keys[x] = word_mix(x + 1);
  for (size_t i = 0; i < rows->count; i++) {
    TRY(poll_rows(scratch->run, rows, i));
    for (size_t w = 0; w < rows->words; w++)
      for (Word rest = rows_at(rows, i)[w] ^ rows->bits[w]; rest; rest &= rest - 1)
        hashes[i] ^= keys[w * WORD_BITS + word_first(rest)];
    size_t at = hashes[i] & index->mask;
    while (index->slots[at]) at = (at + 1) & index->mask;
    index->slots[at] = (uint32_t)i + 1;
  }
  return DIMSAT_OK;
}

static bool is_flip(const Word *a, const Word *b, size_t point, size_t words) {
  for (size_t w = 0; w < words; w++)
    if ((a[w] ^ b[w]) != (w == point / WORD_BITS ? word_bit(point) : 0)) return false;
  return true;
}

static size_t find_flip(const Index *index, size_t row, size_t point) {
  const Rows *rows = index->rows;
  Word hash = index->hashes[row] ^ index->keys[point];
  for (size_t at = hash & index->mask; index->slots[at]; at = (at + 1) & index->mask) {
    size_t other = index->slots[at] - 1;
    if (index->hashes[other] == hash &&
        is_flip(rows_at(rows, row), rows_at(rows, other), point, rows->words))
      return other;
  }
  return NONE;
}

static Status link_rows(Arena *scratch, Arena *arena, const Rows *rows, Neighbours *out) {
  Index index;
  TRY(index_rows(scratch, rows, &index));
  VECTOR(uint32_t) ends = {0}; /* two for each edge */
  TRY(RESERVE(scratch, ends, 4 * rows->count));
  for (size_t i = 0; i < rows->count; i++) {
    TRY(poll_rows(arena->run, rows, i));
    for (size_t w = 0; w < rows->words; w++)
      for (Word rest = rows_at(rows, i)[w] ^ rows->bits[w]; rest; rest &= rest - 1) {
        size_t other = find_flip(&index, i, w * WORD_BITS + word_first(rest));
        if (other == NONE) continue;
        TRY(PUSH(scratch, ends, (uint32_t)i));
        TRY(PUSH(scratch, ends, (uint32_t)other));
      }
  }
  size_t *first = NEW(arena, size_t, rows->count + 1);
  uint32_t *neighbours = NEW(arena, uint32_t, ends.count);
  if (!first || !neighbours) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < ends.count; i++) first[ends.at[i]]++;
  for (size_t i = 0; i < rows->count; i++) first[i + 1] += first[i];
  for (size_t i = 0; i < ends.count; i++) neighbours[--first[ends.at[i]]] = ends.at[i ^ 1];
  *out = (Neighbours){first, neighbours};
  return DIMSAT_OK;
}

Status neighbours_of_rows(Arena *arena, const Rows *rows, Neighbours *out) {
  Arena scratch = arena_open(arena->run);
  Status status = link_rows(&scratch, arena, rows, out);
  arena_close(&scratch);
  return status;
}
