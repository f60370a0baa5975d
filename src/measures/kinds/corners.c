/* A corner is a target c such that C contains the subcube at c that c's neighbours span.
 *
 * Every member of that subcube has a neighbour across each of its points. So one with no further
 * neighbour is a corner too, and a power set is walked only once. */
#include "base/pace.h"
#include "encodings/unknown_class/quantity.h"
#include "measures/kinds/kind.h"
#include "measures/targets.h"

typedef struct {
  Arena *arena;
  RowSet targets;
  const Neighbours *graph;
  Word *row;
  VECTOR(size_t) members; /* of the subcube, as far as it has been walked */
  Word *corners;
  Pace pace;
} CornerSearch;

/* Walks the subcube by a Gray code, and stops at a row that is no target. */
static Status try_corner(CornerSearch *search, size_t target) {
  const Rows *rows = &search->targets.rows;
  const Neighbours *graph = search->graph;
  size_t degree = neighbour_count(graph, target);
  if (degree >= WORD_BITS || word_bit(degree) > rows->count) return DIMSAT_OK;
  size_t spanning[WORD_BITS];
  for (size_t i = 0; i < degree; i++) {
    const Word *neighbour = rows_at(rows, graph->rows[graph->first[target] + i]);
    spanning[i] = neighbour_point(rows_at(rows, target), neighbour, rows->words);
  }
  bits_copy(search->row, rows_at(rows, target), rows->words);
  search->members.count = 0;
  for (Word step = 0; step < word_bit(degree); step++) {
    TRY(pace_spend(&search->pace, search->arena->run, rows->words + WORK_PER_LOOKUP));
    if (step) bit_flip(search->row, spanning[word_first(step)]);
    size_t member = rowset_find(&search->targets, search->row);
    if (member == NONE) return DIMSAT_OK;
    TRY(PUSH(search->arena, search->members, member));
  }
  for (size_t i = 0; i < search->members.count; i++)
    if (neighbour_count(graph, search->members.at[i]) == degree)
      bit_set(search->corners, search->members.at[i]);
  return DIMSAT_OK;
}

static Status find_corners(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  (void)goal;
  const Rows *targets = &analysis->cls->targets;
  size_t words = words_for(targets->count);
  CornerSearch search = {.arena = scratch,
                         .row = NEW(scratch, Word, targets->words),
                         .corners = NEW(&analysis->arena, Word, words)};
  if (!search.row || !search.corners) return DIMSAT_NO_MEMORY;
  TRY(targets_neighbours(analysis, &search.graph));
  TRY(rowset_over(scratch, targets, &search.targets));
  for (size_t c = 0; c < targets->count; c++)
    if (!bit_get(search.corners, c)) TRY(try_corner(&search, c));
  size_t count = bits_count(search.corners, words);
  if (count) result->witness.subclass = search.corners;
  kind_settle(analysis, result, (int64_t)count);
  return DIMSAT_OK;
}

static void bound(const Class *cls, Result *result) {
  result->upper = value_of((int64_t)cls->targets.count);
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_corners, analysis, goal, result);
}

/* The search is the definition, so only the count is compared. */
static bool check(Arena *scratch, const Class *cls, const Result *result) {
  (void)scratch;
  const Word *corners = result->witness.subclass;
  size_t count = corners ? bits_count(corners, words_for(cls->targets.count)) : 0;
  return (int64_t)count == value_floor(result->lower);
}

const Measure CORNERS = {
    .name = "corners",
    .summary = "targets that lie in just one maximal subcube",
    .group = MEASURES_OF_SHAPE,
    .cost = 3,
    .bound = bound,
    .narrow = narrow,
    .legend = {.subclass = "corners"},
    .check = check,
    .unknown_class = &UNKNOWN_CORNERS,
};
