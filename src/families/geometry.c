/* Intervals on a line, and rectangles and half-planes on a grid. */
#include "families/combine.h"

#include <math.h>
#include <stdlib.h>

/* A union of exactly k intervals is the sum, mod 2, of the prefixes up to its 2k ends. */
static Status list_intervals(Arena *scratch, const Request *request, Listing *listing) {
  Rows prefixes;
  TRY(rows_new(scratch, request->n, request->bound ? request->n + 1 : 0, &prefixes));
  for (size_t end = 0; end < prefixes.count; end++) bits_fill(rows_at(&prefixes, end), end);
  for (; listing->size <= request->bound; listing->size++)
    TRY(list_sums(scratch, NULL, &prefixes, 2 * (size_t)listing->size, listing));
  return DIMSAT_OK;
}

static size_t greatest_intervals(size_t n) { return (n + 1) / 2; }

static Census census_intervals(const Request *request) {
  double count = 0;
  for (size_t k = 0; k <= request->bound && isfinite(count); k++)
    count += binomial((double)request->n + 1, 2 * k);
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
  Word *box = NEW(scratch, Word, boxes.words);
  if (!box) return DIMSAT_NO_MEMORY;
  for (size_t left = 0; request->bound && left < request->n; left++)
    for (size_t right = left + 1; right <= request->n; right++)
      TRY(add_boxes(scratch, request->n, left, right, box, &boxes));
  return list_unions(scratch, &boxes, request->bound, listing);
}

static size_t greatest_boxes(size_t n) { return n * greatest_intervals(n); }

/* Rectangles with empty rows between them can be told apart, and so can single points. */
static Census census_boxes(const Request *request) {
  double n = (double)request->n, spans = binomial(n + 1, 2), apart = 0;
  for (size_t k = 0; k <= MIN(request->bound, greatest_intervals(request->n)); k++)
    apart += binomial(n + 1, 2 * k) * pow(spans, (double)k);
  return (Census){fmax(apart, binomial_sum(n * n, request->bound)),
                  binomial_sum(spans * spans, request->bound)};
}

typedef struct {
  long across, along;
  size_t point;
} Position;

static int compare_positions(const void *left, const void *right) {
  const Position *a = left, *b = right;
  long difference = a->across != b->across ? a->across - b->across : a->along - b->along;
  return (difference > 0) - (difference < 0);
}

static bool coprime(long a, long b) {
  while (b) {
    long rest = a % b;
    a = b, b = rest;
  }
  return labs(a) == 1;
}

/* Turn a separating line one way as far as it will go. It stops on a row of grid points, of which
 * those before some step are inside and the rest outside. So the proper half-planes match the steps
 * between neighbouring points, one to one. These are the ones for the step (down, right). */
static Status add_halfplanes(long n, long down, long right, Position *order, Word *row,
                             Listing *listing) {
  size_t points = (size_t)(n * n);
  for (long x = 0; x < n * n; x++)
    order[x] = (Position){x / n * right - x % n * down, x / n * down + x % n * right, (size_t)x};
  qsort(order, points, sizeof *order, compare_positions);
  bits_clear(row, words_for(points));
  for (size_t i = 0; i + 1 < points; i++) {
    bit_set(row, order[i].point);
    if (order[i].across == order[i + 1].across) TRY(listing_push(listing, row));
  }
  return DIMSAT_OK;
}

static Status list_halfplanes(Arena *scratch, const Request *request, Listing *listing) {
  long n = (long)request->n;
  Position *order = NEW(scratch, Position, request->points);
  Word *row = NEW(scratch, Word, words_for(request->points));
  if (!order || !row) return DIMSAT_NO_MEMORY;
  TRY(list_constants(scratch, listing));
  for (long down = 1 - n; down < n; down++)
    for (long right = 1 - n; right < n; right++)
      if (coprime(down, right)) TRY(add_halfplanes(n, down, right, order, row, listing));
  return DIMSAT_OK;
}

static Census census_halfplanes(const Request *request) {
  long n = (long)request->n;
  double count = 2;
  for (long down = 1 - n; down < n; down++)
    for (long right = 1 - n; right < n; right++)
      if (coprime(down, right)) count += (double)((n - labs(down)) * (n - labs(right)));
  return census_exact(count);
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

const Family family_halfplanes = {
    .name = "halfplanes",
    .summary = "half-planes on the n by n grid",
    .shape = SHAPE_GRID,
    .needs = PARAMETER_N,
    .census = census_halfplanes,
    .list = list_halfplanes,
};
