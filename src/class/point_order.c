/* Grows a line of points from both ends, each time by the point that is nearest to an end. The
 * distance of two points is the number of rows that label them differently, or alike if those are
 * fewer. */
#include "base/pace.h"
#include "base/tuning/structure.h"
#include "class/diagram.h"

typedef struct {
  size_t point;
  size_t distance[2]; /* to each end of the line */
} UnplacedPoint;

HOT static void measure_from(const Rows *columns, size_t point, size_t end, UnplacedPoint *unplaced,
                             size_t count) {
  const Word *column = rows_at(columns, point);
  for (size_t i = 0; i < count; i++) {
    size_t differing = bits_distance(column, rows_at(columns, unplaced[i].point), columns->words);
    unplaced[i].distance[end] = MIN(differing, columns->width - differing);
  }
}

static Status grow_line(Arena *scratch, const Rows *rows, size_t *order) {
  size_t points = rows->width;
  Rows columns;
  TRY(rows_transpose(scratch, rows, &columns));
  UnplacedPoint *unplaced = NEW(scratch, UnplacedPoint, points);
  size_t *line = NEW(scratch, size_t, 2 * points); /* starts in the middle, with point 0 */
  if (!unplaced || !line) return DIMSAT_NO_MEMORY;
  size_t ends[2] = {points, points};
  for (size_t x = 1; x < points; x++) unplaced[x - 1].point = x;
  for (size_t end = 0; end < 2; end++) measure_from(&columns, 0, end, unplaced, points - 1);

  Pace pace = {0};
  for (size_t count = points - 1; count > 0; count--) {
    TRY(pace_spend(&pace, scratch->run, count * columns.words));
    size_t nearest = 0, nearest_end = 1;
    for (size_t i = 0; i < count; i++)
      for (size_t end = 0; end < 2; end++) {
        if (unplaced[i].distance[end] >= unplaced[nearest].distance[nearest_end]) continue;
        nearest = i;
        nearest_end = end;
      }
    size_t point = unplaced[nearest].point;
    unplaced[nearest] = unplaced[count - 1];
    line[nearest_end ? ++ends[1] : --ends[0]] = point;
    measure_from(&columns, point, nearest_end, unplaced, count - 1);
  }
  memcpy(order, line + ends[0], points * sizeof *order);
  return DIMSAT_OK;
}

Status order_by_likeness(Arena *arena, const Rows *rows, size_t **out) {
  size_t points = rows->width;
  *out = NEW(arena, size_t, points);
  if (!*out) return DIMSAT_NO_MEMORY;
  for (size_t x = 0; x < points; x++) (*out)[x] = x;
  double work = (double)points * (double)points * (double)words_for(rows->count) / 2;
  if (work > ORDER_MOST_WORK) return DIMSAT_OK;
  Arena scratch = arena_open(arena->run);
  Status status = grow_line(&scratch, rows, *out);
  arena_close(&scratch);
  return status;
}
