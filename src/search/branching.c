/* The shortlist takes a few passes of the row filter, and the weights one transposed band a word.
 */
#include "search/branching.h"

Status branching_new(Arena *arena, size_t words, Branching *out) {
  *out = (Branching){.shortlist = {.words = words},
                     .weights = NEW(arena, uint8_t, 2 * words * WORD_BITS)};
  return out->weights ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

/* A filter for the rows with from `least` to `most` refuters. */
static RowFilter refuter_filter(Open open, size_t least, size_t most, size_t words) {
  return (RowFilter){.words = words,
                     .required = NO_EXAMPLE,
                     .counted = {open.with[1], open.with[0]},
                     .least = least,
                     .most = most};
}

size_t fewest_refuters(Pace *pace, Open open, const ColumnMajor *rows, RowSpan fitting) {
  ASSERT_HOT(span_length(fitting) > 0);
  RowFilter filter = refuter_filter(open, 0, NONE, rows->words);
  filter.fewest = NONE;
  filter_span(pace, &filter, rows, fitting, NULL);
  return filter.fewest;
}

/* Adds fitting rows with just this many refuters, until the shortlist is full. */
static void extend_shortlist(Pace *pace, Open open, const ColumnMajor *rows, RowSpan fitting,
                             size_t refuters, ColumnMajor *shortlist) {
  RowFilter filter = refuter_filter(open, refuters, refuters, rows->words);
  for (size_t begin = fitting.begin; begin < fitting.end; begin += SHORTLIST_SLICE) {
    if (shortlist->count >= SHORTLIST_ROWS) break;
    RowSpan slice = {begin, MIN(begin + SHORTLIST_SLICE, fitting.end)};
    filter_span(pace, &filter, rows, slice, shortlist);
  }
}

HOT static void weigh_examples(Open open, const ColumnMajor *rows, RowSpan fitting,
                               uint8_t *weights) {
  size_t stride = words_for(span_length(fitting));
  for (size_t w = 0; w < rows->words; w++) {
    Word band[WORD_BITS];
    size_t height = 0;
    for (size_t row = fitting.begin; row < fitting.end; row += stride)
      band[height++] = *column_major_at(rows, row, w);
    Word columns[WORD_BITS];
    band_to_columns(band, height, 1, columns);
    for (Word rest = open.with[0][w] | open.with[1][w]; rest; rest &= rest - 1) {
      size_t bit = word_first(rest);
      size_t ones = word_count(columns[bit]);
      uint8_t *by_label = weights + example_of(w * WORD_BITS + bit, false);
      by_label[0] = (uint8_t)(1 + height - ones);
      by_label[1] = (uint8_t)(1 + ones);
    }
  }
}

Status branching_prepare(Arena *arena, Pace *pace, Open open, const ColumnMajor *rows,
                         RowSpan fitting, size_t fewest, Branching *branching) {
  ColumnMajor *shortlist = &branching->shortlist;
  shortlist->count = 0;
  if (fewest == 0) return DIMSAT_OK;
  size_t longest_slice = MIN(span_length(fitting), SHORTLIST_SLICE);
  TRY(column_major_reserve(arena, shortlist, SHORTLIST_ROWS + longest_slice));
  if (fewest == 1) {
    /* The step is forced, so there is nothing to compare. */
    extend_shortlist(pace, open, rows, fitting, 1, shortlist);
    shortlist->count = 1;
    return DIMSAT_OK;
  }
  for (size_t refuters = fewest; refuters <= fewest + SHORTLIST_SLACK; refuters++)
    extend_shortlist(pace, open, rows, fitting, refuters, shortlist);
  shortlist->count = MIN(shortlist->count, SHORTLIST_ROWS);
  weigh_examples(open, rows, fitting, branching->weights);
  return DIMSAT_OK;
}

/* What branching on one row would mean. */
typedef struct {
  size_t weight;    /* of all its refuters */
  size_t refuters;  /* their number */
  Example lightest; /* of equals, the first */
} RowBranches;

/* The lightest is kept without a jump, which the processor could not predict. */
INLINE RowBranches weigh_row(Open open, const Branching *branching, size_t row, size_t words) {
  RowBranches branches = {.lightest = NO_EXAMPLE};
  size_t least_weight = NONE;
  for (size_t w = 0; w < words; w++) {
    Word opposite = ~*column_major_at(&branching->shortlist, row, w);
    Word points = open_refuters(open, &branching->shortlist, row, w);
    branches.refuters += word_count(points);
    for (Word rest = points; rest; rest &= rest - 1) {
      size_t bit = word_first(rest);
      Example example = example_of(w * WORD_BITS + bit, (opposite >> bit) & 1);
      size_t weight = branching->weights[example];
      branches.weight += weight;
      branches.lightest = weight < least_weight ? example : branches.lightest;
      least_weight = MIN(least_weight, weight);
    }
  }
  return branches;
}

INLINE Branch choose_with_width(Open open, const Branching *branching, size_t words) {
  RowBranches cheapest = {.weight = NONE};
  for (size_t row = 0; row < branching->shortlist.count; row++) {
    RowBranches branches = weigh_row(open, branching, row, words);
    if (branches.weight < cheapest.weight) cheapest = branches;
  }
  return (Branch){.example = cheapest.lightest, .last = cheapest.refuters == 1};
}

HOT Branch branching_choose(Pace *pace, Open open, const Branching *branching) {
  const ColumnMajor *shortlist = &branching->shortlist;
  if (!shortlist->count) return NO_BRANCH;
  pace->work += WORK_PER_SHORTLISTED_ROW * shortlist->count;
  return BY_WIDTH(shortlist->words, choose_with_width, open, branching);
}
