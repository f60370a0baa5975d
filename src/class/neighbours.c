/* A row's hash is the XOR of a key for each point where it differs from the first row, so the hash
 * after a flip takes one step however wide the row is. Only those points are flipped: that finds
 * each edge once, from the end that is further from the first row, and in a sparse class they are
 * few. */
#include "class/neighbours.h"

#include "base/counting_sort.h"
#include "base/pace.h"

typedef struct {
  const Rows *rows;
  Word *keys;   /* by point */
  Word *hashes; /* by row */
  HashIndex index;
} FlipIndex;

/* A row with one point flipped. */
typedef struct {
  const FlipIndex *flips;
  size_t row, point;
  Word hash;
} FlippedRow;

typedef struct {
  uint32_t further, nearer;
} NeighbourPair;
typedef VECTOR(NeighbourPair) NeighbourPairs;

INLINE Word differing_from_first(const Rows *rows, size_t row, size_t w) {
  return rows_at(rows, row)[w] ^ rows_at(rows, 0)[w];
}

static Status index_rows(Arena *scratch, const Rows *rows, FlipIndex *out) {
  Word *keys = NEW(scratch, Word, rows->width);
  Word *hashes = NEW(scratch, Word, rows->count);
  if (!keys || !hashes) return DIMSAT_NO_MEMORY;
  *out = (FlipIndex){.rows = rows, .keys = keys, .hashes = hashes};
  /* Most look-ups fail, and those end sooner in an index that is twice as roomy. */
  TRY(hash_index_new(scratch, 2 * rows->count, &out->index));
  for (size_t x = 0; x < rows->width; x++) keys[x] = word_mix(x + 1); /* 0 would mix to 0 */
  for (size_t i = 0; i < rows->count; i++) {
    TRY(pace_step(scratch->run, i, rows->width + WORK_PER_LOOKUP));
    for (size_t w = 0; w < rows->words; w++)
      for (Word rest = differing_from_first(rows, i, w); rest; rest &= rest - 1)
        hashes[i] ^= keys[w * WORD_BITS + word_first(rest)];
    hash_index_insert(&out->index, hashes[i], i);
  }
  return DIMSAT_OK;
}

static inline bool is_flipped_row(const void *key, size_t item) {
  const FlippedRow *wanted = key;
  const Rows *rows = wanted->flips->rows;
  if (wanted->flips->hashes[item] != wanted->hash) return false;
  size_t point = neighbour_point(rows_at(rows, wanted->row), rows_at(rows, item), rows->words);
  return point == wanted->point;
}

static size_t find_flip(const FlipIndex *flips, size_t row, size_t point) {
  Word hash = flips->hashes[row] ^ flips->keys[point];
  FlippedRow wanted = {.flips = flips, .row = row, .point = point, .hash = hash};
  return hash_slot_item(hash_index_probe(&flips->index, hash, is_flipped_row, &wanted));
}

static Status list_pairs(Arena *scratch, const Rows *rows, NeighbourPairs *pairs) {
  FlipIndex flips;
  TRY(index_rows(scratch, rows, &flips));
  for (size_t i = 0; i < rows->count; i++) {
    TRY(pace_step(scratch->run, i, rows->width + WORK_PER_LOOKUP));
    for (size_t w = 0; w < rows->words; w++)
      for (Word rest = differing_from_first(rows, i, w); rest; rest &= rest - 1) {
        size_t other = find_flip(&flips, i, w * WORD_BITS + word_first(rest));
        if (other != NONE)
          TRY(PUSH(scratch, *pairs, (NeighbourPair){(uint32_t)i, (uint32_t)other}));
      }
  }
  return DIMSAT_OK;
}

/* Sorts both ends of each pair by row. The sort leaves where each row's list ends, which is where
 * the next one starts. */
static Status link_rows(Arena *scratch, Arena *arena, const Rows *rows, Neighbours *out) {
  NeighbourPairs pairs = {0};
  TRY(list_pairs(scratch, rows, &pairs));
  size_t *first = NEW(arena, size_t, rows->count + 1);
  uint32_t *neighbours = NEW(arena, uint32_t, 2 * pairs.count);
  if (!first || !neighbours) return DIMSAT_NO_MEMORY;
  CountingSort sort = counting_sort_begin(first + 1, rows->count);
  for (size_t i = 0; i < pairs.count; i++) {
    counting_sort_count(sort, pairs.at[i].further);
    counting_sort_count(sort, pairs.at[i].nearer);
  }
  counting_sort_arrange(sort);
  for (size_t i = pairs.count; i--;) {
    NeighbourPair pair = pairs.at[i];
    neighbours[counting_sort_place(sort, pair.further)] = pair.nearer;
    neighbours[counting_sort_place(sort, pair.nearer)] = pair.further;
  }
  *out = (Neighbours){first, neighbours};
  return DIMSAT_OK;
}

Status neighbours_of_rows(Arena *arena, const Rows *rows, Neighbours *out) {
  Arena scratch = arena_open(arena->run);
  Status status = link_rows(&scratch, arena, rows, out);
  arena_close(&scratch);
  return status;
}
