/* Colour refinement, with hashes for colours. A row's next colour comes from those of its examples,
 * and an example's from those of its rows. When that splits no more colours, one of the examples
 * that are still alike is singled out. Unlike nauty it never tries another, so it takes
 * microseconds. In the end the colours put the points and rows in order.
 *
 * Only the smaller side of each split is listed, as sums over the other follow by subtraction. */
#include "measures/queries/shape.h"

#include "base/tuning/queries.h"

typedef struct {
  Word rare, common; /* the colours of its examples */
  size_t first, end; /* its rare side, in `members` */
} ShapePoint;

typedef struct {
  Word colour;
  size_t index;
} ShapeRank;

struct ShapeFinder {
  Arena *arena;
  const Rows *columns;
  size_t rows;
  VECTOR(ShapePoint) points;
  VECTOR(uint32_t) members; /* rows, numbered in their order, so the targets come first */
  VECTOR(Word) colours;     /* by row */
  VECTOR(Word) seen;        /* a hash set, in which 0 is empty */
  VECTOR(ShapeRank) ranks;
};

Status shape_finder_new(Arena *arena, const Rows *columns, ShapeFinder **out) {
  *out = NEW(arena, ShapeFinder, 1);
  if (!*out) return DIMSAT_NO_MEMORY;
  **out = (ShapeFinder){.arena = arena, .columns = columns};
  return DIMSAT_OK;
}

static const SparseSpace *rows_of(const GameTurn *turn) {
  return turn->consistent.count ? &turn->consistent : &turn->position.targets;
}

bool shape_fits(const GameTurn *turn) {
  return sparse_size(rows_of(turn)) * turn->position.splits.count <= SHAPE_MOST_LABELS;
}

/* ---- A set of hashes */

static void forget_seen(ShapeFinder *finder) { bits_clear(finder->seen.at, finder->seen.count); }

/* Adds the hash, and says whether it is new. */
INLINE bool is_new(ShapeFinder *finder, Word hash) {
  Word *seen = finder->seen.at;
  size_t last = finder->seen.count - 1;
  size_t slot = hash & last;
  while (seen[slot] && seen[slot] != hash) slot = (slot + 1) & last;
  bool is_empty = !seen[slot];
  seen[slot] = hash;
  return is_empty;
}

/* ---- Reading the matrix */

static bool repeats_a_point(const ShapeFinder *finder, ShapePoint point) {
  const uint32_t *members = finder->members.at;
  size_t size = point.end - point.first;
  for (size_t i = finder->points.count; i--;) {
    ShapePoint other = finder->points.at[i];
    if (other.end - other.first != size) continue;
    if (!memcmp(members + point.first, members + other.first, size * sizeof *members)) return true;
  }
  return false;
}

/* Of an even split, the side without the first target counts as rare, so that repeats are equal. */
INLINE Example rare_example(const ShapeFinder *finder, const GamePosition *position, size_t split) {
  GameSplit found = position->splits.at[split];
  if (2 * found.minority < position->size) return found.common ^ 1;
  size_t point = example_point(found.common);
  const Word *column = rows_at(finder->columns, point);
  return example_of(point, !bit_get(column, sparse_row(&position->targets, 0)));
}

HOT static void read_points(ShapeFinder *finder, const GameTurn *turn) {
  const SparseSpace *rows = rows_of(turn);
  size_t end = 0;
  finder->points.count = 0;
  forget_seen(finder);
  for (size_t split = 0; split < turn->position.splits.count; split++) {
    Example rare = rare_example(finder, &turn->position, split);
    const Word *column = rows_at(finder->columns, example_point(rare));
    ShapePoint point = {.first = end, .end = end};
    size_t earlier = 0;
    Word hash = 0;
    for (size_t i = 0; i < rows->count; i++) {
      Word all = rows->at[i].bits;
      Word side = sparse_word_agreeing(rows->at[i], column, rare);
      hash = word_mix(hash + side + 1);
      for (; side; side &= side - 1) {
        size_t below = word_count(all & (word_bit(word_first(side)) - 1));
        finder->members.at[point.end++] = (uint32_t)(earlier + below);
      }
      earlier += word_count(all);
    }
    if (!is_new(finder, hash) && repeats_a_point(finder, point)) continue;
    finder->points.at[finder->points.count++] = point;
    end = point.end;
  }
  finder->members.count = end;
}

static Status read_matrix(ShapeFinder *finder, const GameTurn *turn) {
  Arena *arena = finder->arena;
  size_t splits = turn->position.splits.count;
  finder->rows = sparse_size(rows_of(turn));
  size_t slots = 1;
  while (slots < 4 * splits) slots *= 2; /* half of them stay empty */
  TRY(RESERVE(arena, finder->seen, slots));
  TRY(RESERVE(arena, finder->points, splits));
  TRY(RESERVE(arena, finder->members, splits * finder->rows));
  TRY(RESERVE(arena, finder->colours, finder->rows));
  TRY(RESERVE(arena, finder->ranks, MAX(splits, finder->rows)));
  finder->seen.count = slots;
  read_points(finder, turn);
  for (size_t row = 0; row < finder->rows; row++)
    finder->colours.at[row] = word_mix(row < turn->position.size ? 1 : 2);
  return DIMSAT_OK;
}

/* ---- Refining */

HOT static void colour_examples(ShapeFinder *finder) {
  const Word *colours = finder->colours.at;
  const uint32_t *members = finder->members.at;
  Word total = 0;
  for (size_t row = 0; row < finder->rows; row++) total += colours[row];
  for (size_t i = 0; i < finder->points.count; i++) {
    ShapePoint *point = &finder->points.at[i];
    Word rare = 0;
    for (size_t j = point->first; j < point->end; j++) rare += colours[members[j]];
    point->rare = word_mix(point->rare + rare);
    point->common = word_mix(point->common + total - rare);
  }
}

HOT static void colour_rows(ShapeFinder *finder) {
  Word *colours = finder->colours.at;
  const uint32_t *members = finder->members.at;
  Word all_common = 0;
  for (size_t i = 0; i < finder->points.count; i++) {
    ShapePoint point = finder->points.at[i];
    all_common += point.common;
    for (size_t j = point.first; j < point.end; j++)
      colours[members[j]] += point.rare - point.common;
  }
  for (size_t row = 0; row < finder->rows; row++)
    colours[row] = word_mix(colours[row] + all_common);
}

/* It does not depend on which example is called rare. */
INLINE Word point_colour(const ShapePoint *point) { return point->rare + point->common; }

/* Counts the points that are like an earlier one, and those whose two examples are alike. Finds one
 * of them with the least colour. */
static size_t count_ties(ShapeFinder *finder, ShapePoint **least) {
  size_t ties = 0;
  *least = NULL;
  forget_seen(finder);
  for (size_t i = 0; i < finder->points.count; i++) {
    ShapePoint *point = &finder->points.at[i];
    size_t own = !is_new(finder, point_colour(point)) + (size_t)(point->rare == point->common);
    if (own && (!*least || point_colour(point) < point_colour(*least))) *least = point;
    ties += own;
  }
  return ties;
}

static void single_out(ShapePoint *point) {
  Word *lesser = point->rare <= point->common ? &point->rare : &point->common;
  *lesser = word_mix(*lesser + SPLITMIX_STEP);
}

/* If it gives up, the order among points of one colour is by chance. */
static Status refine(ShapeFinder *finder, Pace *pace) {
  size_t colours = finder->rows + 2 * finder->points.count;
  size_t work = 2 * finder->members.count + SHAPE_WORK_PER_COLOUR * colours;
  size_t ties = NONE;
  for (size_t round = 0; ties && round < SHAPE_MOST_ROUNDS; round++) {
    size_t earlier_ties = ties;
    ShapePoint *least;
    colour_examples(finder);
    ties = count_ties(finder, &least);
    if (least && ties >= earlier_ties) single_out(least);
    colour_rows(finder);
    TRY(pace_spend(pace, finder->arena->run, work));
  }
  return DIMSAT_OK;
}

/* ---- Writing the matrix */

/* floor(count * colour / 2^64), near enough. */
INLINE size_t bucket_of(ShapeRank rank, size_t count) {
  return (rank.colour >> (WORD_BITS / 2)) * count >> (WORD_BITS / 2);
}

/* The colours are hashes, so a counting sort by their top bits leaves little for insertion. */
static void sort_ranks(ShapeRank *ranks, size_t count, ShapeRank *sorted, Word *starts) {
  bits_clear(starts, count + 1);
  for (size_t i = 0; i < count; i++) starts[bucket_of(ranks[i], count) + 1]++;
  for (size_t i = 0; i < count; i++) starts[i + 1] += starts[i];
  for (size_t i = 0; i < count; i++) sorted[starts[bucket_of(ranks[i], count)]++] = ranks[i];
  for (size_t i = 1; i < count; i++) {
    ShapeRank rank = sorted[i];
    size_t place = i;
    for (; place && sorted[place - 1].colour > rank.colour; place--)
      sorted[place] = sorted[place - 1];
    sorted[place] = rank;
  }
}

static Status sort_by_colour(ShapeFinder *finder, size_t count, const ShapeRank **sorted) {
  TRY(RESERVE(finder->arena, finder->ranks, 2 * count));
  TRY(RESERVE(finder->arena, finder->seen, count + 1));
  sort_ranks(finder->ranks.at, count, finder->ranks.at + count, finder->seen.at);
  *sorted = finder->ranks.at + count;
  return DIMSAT_OK;
}

/* Replaces the colours of some rows by their places. */
static Status place_rows(ShapeFinder *finder, size_t first, size_t end) {
  const ShapeRank *sorted;
  for (size_t row = first; row < end; row++)
    finder->ranks.at[row - first] = (ShapeRank){finder->colours.at[row], row};
  TRY(sort_by_colour(finder, end - first, &sorted));
  for (size_t place = first; place < end; place++)
    finder->colours.at[sorted[place - first].index] = place;
  return DIMSAT_OK;
}

/* The counts, and then a column for each point, end to end. */
static Status write_matrix(ShapeFinder *finder, size_t targets, PositionShape *shape) {
  size_t points = finder->points.count;
  size_t rows = finder->rows;
  const ShapeRank *sorted;
  TRY(place_rows(finder, 0, targets));
  TRY(place_rows(finder, targets, rows));
  for (size_t i = 0; i < points; i++)
    finder->ranks.at[i] = (ShapeRank){point_colour(&finder->points.at[i]), i};
  TRY(sort_by_colour(finder, points, &sorted));

  const Word counts[] = {targets, rows};
  shape->count = 0;
  TRY(RESERVE(finder->arena, *shape, LENGTH(counts) + words_for(points * rows)));
  shape->count = LENGTH(counts) + words_for(points * rows);
  bits_clear(shape->at, shape->count);
  bits_copy(shape->at, counts, LENGTH(counts));
  Word *labels = shape->at + LENGTH(counts);
  for (size_t place = 0; place < points; place++) {
    ShapePoint point = finder->points.at[sorted[place].index];
    bool may_be_even = 2 * (point.end - point.first) >= targets;
    bool is_flipped = may_be_even && point.common < point.rare;
    for (size_t j = point.first; j < point.end; j++)
      bit_set(labels, place * rows + finder->colours.at[finder->members.at[j]]);
    for (size_t row = 0; is_flipped && row < rows; row++) bit_flip(labels, place * rows + row);
  }
  return DIMSAT_OK;
}

Status shape_find(ShapeFinder *finder, const GameTurn *turn, Pace *pace, PositionShape *shape) {
  TRY(read_matrix(finder, turn));
  TRY(refine(finder, pace));
  pace->work +=
      SHAPE_WORK_PER_COLOUR * (finder->members.count + finder->rows + finder->points.count);
  return write_matrix(finder, turn->position.size, shape);
}
