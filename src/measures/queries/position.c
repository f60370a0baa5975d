#include "measures/queries/position.h"

#include <stdlib.h>

/* Splits are sorted by counting while that takes at most this many buckets for each. */
enum { BUCKETS_PER_SPLIT = 8 };

Status board_open(Arena *arena, const Rows *hypotheses, Board *out) {
  *out = (Board){.arena = arena,
                 .unsorted = NEW(arena, Split, hypotheses->width),
                 .buckets = NEW(arena, uint32_t, BUCKETS_PER_SPLIT * hypotheses->width + 1)};
  if (!out->unsorted || !out->buckets) return DIMSAT_NO_MEMORY;
  return rows_transpose(arena, hypotheses, &out->columns);
}

Status chunks_from_bits(Arena *arena, const Word *set, size_t words, Chunks *out) {
  out->count = 0;
  for (size_t w = 0; w < words; w++)
    if (set[w]) TRY(PUSH(arena, *out, (Chunk){w, set[w]}));
  return DIMSAT_OK;
}

static int less_even_first(const void *left, const void *right) {
  const Split *a = left, *b = right;
  if (a->minority != b->minority) return a->minority < b->minority ? -1 : 1;
  return a->common < b->common ? -1 : 1;
}

INLINE void sort_splits(Board *board, Position *position) {
  size_t count = position->splits.count, most = position->size / 2;
  if (most >= BUCKETS_PER_SPLIT * count) {
    memcpy(position->splits.at, board->unsorted, count * sizeof(Split));
    qsort(position->splits.at, count, sizeof(Split), less_even_first);
    return;
  }
  uint32_t *starts = board->buckets;
  memset(starts, 0, (most + 2) * sizeof *starts);
  for (size_t i = 0; i < count; i++) starts[board->unsorted[i].minority + 1]++;
  for (size_t i = 1; i < most; i++) starts[i + 1] += starts[i];
  for (size_t i = 0; i < count; i++)
    position->splits.at[starts[board->unsorted[i].minority]++] = board->unsorted[i];
}

/* Each of the points of `candidates` becomes a split, or else an agreed example. */
HOT static void count_splits(Board *board, const Split *candidates, size_t count,
                             Position *position) {
  const Chunk *first = position->targets.at, *end = first + position->targets.count;
  size_t size = 0, splits = 0;
  for (const Chunk *chunk = first; chunk < end; chunk++) size += word_count(chunk->bits);
  for (size_t i = 0; i < count; i++) {
    size_t point = example_point(candidates[i].common), ones = 0;
    const Word *column = rows_at(&board->columns, point);
    for (const Chunk *chunk = first; chunk < end; chunk++)
      ones += word_count(chunk->bits & column[chunk->index]);
    Split split = {example_of(point, 2 * ones > size), (uint32_t)MIN(ones, size - ones)};
    if (split.minority)
      board->unsorted[splits++] = split;
    else
      sample_add(position->agreed, split.common);
  }
  position->size = size;
  position->splits.count = splits;
  sort_splits(board, position);
}

static Status make_room(Board *board, size_t splits, Position *position) {
  if (!position->agreed.support)
    TRY(sample_new(board->arena, board->columns.count, &position->agreed));
  return RESERVE(board->arena, position->splits, splits);
}

Status position_set(Board *board, const Word *space, size_t targets, Position *position) {
  size_t points = board->columns.count;
  TRY(make_room(board, points, position));
  TRY(chunks_from_bits(board->arena, space, words_for(targets), &position->targets));
  bits_clear(position->agreed.support, words_for(points));
  bits_clear(position->agreed.labels, words_for(points));
  for (size_t x = 0; x < points; x++) position->splits.at[x].common = example_of(x, false);
  count_splits(board, position->splits.at, points, position);
  return DIMSAT_OK;
}

Status position_narrow(Board *board, const Position *parent, Example example, Position *position) {
  TRY(make_room(board, parent->splits.count, position));
  TRY(RESERVE(board->arena, position->targets, parent->targets.count));
  chunks_having(board, &parent->targets, example, &position->targets);
  sample_copy(position->agreed, parent->agreed, words_for(board->columns.count));
  count_splits(board, parent->splits.at, parent->splits.count, position);
  return DIMSAT_OK;
}
