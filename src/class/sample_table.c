/* The rows fit a sample that leaves a point out just if they fit it with one of the point's two
 * labels. So the first third of a table is the union of the other two. */
#include "class/sample_table.h"

#include "base/pace.h"

/* Fills in a part of the table in which only the total samples are marked so far. */
static Status close_downwards(Run *run, Pace *pace, bool *fitted, size_t size) {
  size_t third = size / 3;
  if (third > 1) {
    TRY(close_downwards(run, pace, fitted + third, third));
    TRY(close_downwards(run, pace, fitted + 2 * third, third));
  }
  for (size_t i = 0; i < third; i++) fitted[i] = fitted[third + i] | fitted[2 * third + i];
  return pace_spend(pace, run, third);
}

Status sample_table_new(Arena *arena, const Rows *rows, SampleTable *out) {
  size_t points = rows->width;
  assert(0 < points && points <= SAMPLE_TABLE_POINTS);
  uint32_t *ternary = NEW(arena, uint32_t, word_bit(points));
  if (!ternary) return DIMSAT_NO_MEMORY;
  uint32_t power = 1;
  for (size_t x = 0; x < points; x++) {
    for (Word set = 0; set < word_bit(x); set++) ternary[word_bit(x) + set] = power + ternary[set];
    power *= 3;
  }
  *out = (SampleTable){.points = points,
                       .domain = word_bit(points) - 1,
                       .size = power,
                       .ternary = ternary,
                       .fitted = NEW(arena, bool, power)};
  if (!out->fitted) return DIMSAT_NO_MEMORY;
  for (size_t r = 0; r < rows->count; r++)
    out->fitted[sample_place(out, small_sample(out->domain, rows->bits[r]))] = true;
  return close_downwards(arena->run, &(Pace){0}, out->fitted, out->size);
}
