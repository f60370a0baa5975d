/* Half-planes on a grid. Turn a separating line one way as far as it will go. It stops on a row of
 * grid points, of which those before some step are inside and the rest outside. So the proper
 * half-planes match, one to one, the steps from a grid point to the next one on a line. */
#include "families/combine.h"
#include "families/counts.h"

#include <stdlib.h>

typedef struct {
  long down, right;
} GridStep;

/* A point, in coordinates across and along a step. */
typedef struct {
  long across, along;
  size_t point;
} TurnedPoint;

static int compare_turned_points(const void *left, const void *right) {
  const TurnedPoint *a = left;
  const TurnedPoint *b = right;
  long difference = a->across != b->across ? a->across - b->across : a->along - b->along;
  return (difference > 0) - (difference < 0);
}

/* Whether the step passes over no grid point: gcd(down, right) = 1, by Euclid's algorithm. */
static bool is_primitive(GridStep step) {
  long a = step.down;
  long b = step.right;
  while (b) {
    long remainder = a % b;
    a = b;
    b = remainder;
  }
  return labs(a) == 1;
}

/* The half-planes for one step, wherever it is taken. `order` and `row` are room to work in. */
static Status add_halfplanes(long n, GridStep step, TurnedPoint *order, Word *row,
                             Listing *listing) {
  size_t points = (size_t)(n * n);
  for (long point = 0; point < n * n; point++) {
    long down = point / n;
    long right = point % n;
    order[point] = (TurnedPoint){.across = down * step.right - right * step.down,
                                 .along = down * step.down + right * step.right,
                                 .point = (size_t)point};
  }
  qsort(order, points, sizeof *order, compare_turned_points);
  bits_clear(row, words_for(points));
  for (size_t i = 0; i + 1 < points; i++) {
    bit_set(row, order[i].point);
    bool next_is_on_the_line = order[i].across == order[i + 1].across;
    if (next_is_on_the_line) TRY(listing_push(listing, row));
  }
  return DIMSAT_OK;
}

static Status list_halfplanes(Arena *scratch, const Request *request, Listing *listing) {
  long n = (long)request->n;
  TurnedPoint *order = NEW(scratch, TurnedPoint, request->points);
  Word *row = NEW(scratch, Word, words_for(request->points));
  if (!order || !row) return DIMSAT_NO_MEMORY;
  TRY(list_constants(scratch, listing));
  GridStep step;
  for (step.down = 1 - n; step.down < n; step.down++)
    for (step.right = 1 - n; step.right < n; step.right++)
      if (is_primitive(step)) TRY(add_halfplanes(n, step, order, row, listing));
  return DIMSAT_OK;
}

static Census census_halfplanes(const Request *request) {
  long n = (long)request->n;
  double count = 2; /* the constants */
  GridStep step;
  for (step.down = 1 - n; step.down < n; step.down++)
    for (step.right = 1 - n; step.right < n; step.right++) {
      long starts = (n - labs(step.down)) * (n - labs(step.right));
      if (is_primitive(step)) count += (double)starts;
    }
  return census_exact(count);
}

const Family family_halfplanes = {
    .name = "halfplanes",
    .summary = "half-planes on the n by n grid",
    .shape = SHAPE_GRID,
    .needs = PARAMETER_N,
    .census = census_halfplanes,
    .list = list_halfplanes,
};
