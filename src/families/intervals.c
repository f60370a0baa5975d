/* Unions of intervals on a line, and of rectangles on a grid. */
#include "families/combine.h"
#include "families/counts.h"

#include <math.h>

/* A union of exactly k intervals is the sum, mod 2, of the prefixes up to its 2k ends, which are
 * among the n + 1 gaps beside the points. */
static Status list_intervals(Arena *scratch, const Request *request, Listing *listing) {
  size_t gaps = request->bound ? request->n + 1 : 0; /* the empty set needs none */
  Rows prefixes;
  TRY(rows_new(scratch, request->n, gaps, &prefixes));
  for (size_t gap = 0; gap < gaps; gap++) bits_fill(rows_at(&prefixes, gap), gap);
  for (; listing->size <= request->bound; listing->size++)
    TRY(list_sums(scratch, NULL, &prefixes, 2 * (size_t)listing->size, listing));
  return DIMSAT_OK;
}

/* Every other point. */
static size_t greatest_intervals(size_t n) { return (n + 1) / 2; }

static double count_exact_intervals(size_t n, size_t k) { return binomial((double)n + 1, 2 * k); }

static Census census_intervals(const Request *request) {
  double count = 0;
  for (size_t k = 0; k <= request->bound && isfinite(count); k++)
    count += count_exact_intervals(request->n, k);
  return census_exact(count);
}

/* Adds the rectangles on the columns from `left` to before `right`. */
static Status add_boxes(Arena *arena, size_t n, size_t left, size_t right, Word *box, Rows *boxes) {
  for (size_t top = 0; top < n; top++) {
    bits_clear(box, boxes->words);
    for (size_t bottom = top; bottom < n; bottom++) {
      for (size_t column = left; column < right; column++) bit_set(box, bottom * n + column);
      TRY(rows_push(arena, boxes, box));
    }
  }
  return run_poll(arena->run);
}

static Status list_boxes(Arena *scratch, const Request *request, Listing *listing) {
  Rows boxes = rows_empty(request->points);
  if (!request->bound) return list_unions(scratch, &boxes, 0, listing);
  Word *box = NEW(scratch, Word, boxes.words);
  if (!box) return DIMSAT_NO_MEMORY;
  for (size_t left = 0; left < request->n; left++)
    for (size_t right = left + 1; right <= request->n; right++)
      TRY(add_boxes(scratch, request->n, left, right, box, &boxes));
  return list_unions(scratch, &boxes, request->bound, listing);
}

/* Each row of the grid is a union of intervals. */
static size_t greatest_boxes(size_t n) { return n * greatest_intervals(n); }

/* Rectangles with empty rows between them can be told apart, and so can single points. */
static Census census_boxes(const Request *request) {
  size_t n = request->n;
  double spans = count_exact_intervals(n, 1);
  double stacked = 0;
  for (size_t k = 0; k <= MIN(request->bound, greatest_intervals(n)); k++)
    stacked += count_exact_intervals(n, k) * pow(spans, (double)k);
  double scattered = binomial_sum((double)request->points, request->bound);
  return (Census){.least = fmax(stacked, scattered),
                  .most = binomial_sum(spans * spans, request->bound)};
}

const Family family_intervals = {
    .name = "intervals",
    .summary = "unions of intervals on n points; size: intervals",
    .shape = SHAPE_LINE,
    .needs = PARAMETER_N,
    .greatest_size = greatest_intervals,
    .census = census_intervals,
    .list = list_intervals,
};

const Family family_boxes = {
    .name = "boxes",
    .summary = "unions of rectangles on the n by n grid; size: rectangles",
    .shape = SHAPE_GRID,
    .needs = PARAMETER_N,
    .greatest_size = greatest_boxes,
    .census = census_boxes,
    .list = list_boxes,
};
