/* A point on which a position's targets agree splits no part of them. So a position only counts
 * labels at its parent's splits, and the work shrinks as the game goes on. */
#include "measures/queries/position.h"

#include "base/counting_sort.h"
#include "base/tuning/queries.h"
#include <stdlib.h>

Status position_maker_open(Arena *arena, Rows columns, PositionMaker *out) {
  size_t points = columns.count;
  *out = (PositionMaker){.arena = arena,
                         .columns = columns,
                         .unsorted = NEW(arena, GameSplit, points),
                         .sort_room = NEW(arena, size_t, GAME_SORT_KEYS_PER_SPLIT * points)};
  return out->unsorted && out->sort_room ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

static int less_even_first(const void *left, const void *right) {
  const GameSplit *a = left;
  const GameSplit *b = right;
  if (a->minority != b->minority) return a->minority < b->minority ? -1 : 1;
  return a->common < b->common ? -1 : 1;
}

INLINE void sort_splits(PositionMaker *maker, GamePosition *position) {
  const GameSplit *unsorted = maker->unsorted;
  GameSplit *sorted = position->splits.at;
  size_t count = position->splits.count;
  size_t keys = position->size / 2 + 1;
  if (keys > GAME_SORT_KEYS_PER_SPLIT * count) {
    memcpy(sorted, unsorted, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, less_even_first);
    return;
  }
  CountingSort sort = counting_sort_begin(maker->sort_room, keys);
  for (size_t i = 0; i < count; i++) counting_sort_count(sort, unsorted[i].minority);
  counting_sort_arrange(sort);
  for (size_t i = 0; i < count; i++)
    sorted[counting_sort_place(sort, unsorted[i].minority)] = unsorted[i];
}

/* The point of each candidate becomes a split, or else joins the agreed examples. */
HOT static void find_splits(PositionMaker *maker, const GameSplit *candidates, size_t count,
                            GamePosition *position) {
  SparseSpace targets = position->targets;
  size_t size = sparse_size(&targets);
  ASSERT_HOT(size > 0);
  size_t splits = 0;
  for (size_t i = 0; i < count; i++) {
    size_t point = example_point(candidates[i].common);
    size_t ones = sparse_ones(&targets, &maker->columns, point);
    size_t zeros = size - ones;
    GameSplit split = {example_of(point, ones > zeros), (uint32_t)MIN(ones, zeros)};
    if (split.minority)
      maker->unsorted[splits++] = split;
    else
      sample_add(position->agreed, split.common);
  }
  position->size = size;
  position->splits.count = splits;
  sort_splits(maker, position);
}

static Status make_room(PositionMaker *maker, size_t splits, GamePosition *position) {
  if (!position->agreed.support) {
    size_t words = words_for(maker->columns.count);
    Word *row = NEW(maker->arena, Word, 2 * words);
    if (!row) return DIMSAT_NO_MEMORY;
    position->agreed = sample_in_row(row, words);
  }
  return RESERVE(maker->arena, position->splits, splits);
}

void position_recount(PositionMaker *maker, GamePosition *position) {
  find_splits(maker, position->splits.at, position->splits.count, position);
}

/* For a position of which only the targets are set. */
static Status count_at_every_point(PositionMaker *maker, GamePosition *position) {
  size_t points = maker->columns.count;
  TRY(make_room(maker, points, position));
  bits_clear(position->agreed.support, words_for(points));
  bits_clear(position->agreed.labels, words_for(points));
  for (size_t i = 0; i < points; i++)
    position->splits.at[i].common = example_of(maker->order ? maker->order[i] : i, false);
  position->splits.count = points;
  position_recount(maker, position);
  return DIMSAT_OK;
}

Status position_of_all(PositionMaker *maker, GamePosition *position) {
  TRY(RESERVE(maker->arena, position->targets, maker->columns.words));
  sparse_fill(&position->targets, &maker->columns);
  return count_at_every_point(maker, position);
}

Status position_of_space(PositionMaker *maker, const Word *space, size_t words,
                         GamePosition *position) {
  TRY(sparse_from_bits(maker->arena, space, words, &position->targets));
  return count_at_every_point(maker, position);
}

Status position_after(PositionMaker *maker, const GamePosition *parent, Example example,
                      GamePosition *position) {
  ASSERT_HOT(!bit_get(parent->agreed.support, example_point(example)));
  TRY(make_room(maker, parent->splits.count, position));
  TRY(RESERVE(maker->arena, position->targets, parent->targets.count));
  sparse_keep(&parent->targets, &maker->columns, example, &position->targets);
  sample_copy(position->agreed, parent->agreed, words_for(maker->columns.count));
  find_splits(maker, parent->splits.at, parent->splits.count, position);
  return DIMSAT_OK;
}
