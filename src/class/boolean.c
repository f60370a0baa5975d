/* A projection copies one half of a function's table over the other: whole words where the halves
 * are that far apart, and otherwise by a mask and a shift. */
#include "class/boolean.h"

#include "base/pace.h"

HOT static void count_ones(const Word *columns, size_t points, size_t *ones) {
  for (size_t x = 0; x < points; x++) ones[x] += word_count(columns[x]);
}

/* Counts 64 rows at a time, as columns. */
static Status vote(Arena *arena, const Rows *rows, Word *out) {
  size_t *ones = NEW(arena, size_t, rows->width);
  Word *columns = NEW(arena, Word, rows->words * WORD_BITS);
  if (!ones || !columns) return DIMSAT_NO_MEMORY;
  for (size_t band = 0; band < words_for(rows->count); band++) {
    TRY(pace_step(arena->run, band, rows->words * WORD_BITS));
    size_t first = band * WORD_BITS;
    band_to_columns(rows_at(rows, first), MIN(WORD_BITS, rows->count - first), rows->words,
                    columns);
    count_ones(columns, rows->width, ones);
  }
  bits_clear(out, rows->words);
  for (size_t x = 0; x < rows->width; x++) bit_put(out, x, 2 * ones[x] >= rows->count);
  return DIMSAT_OK;
}

Status rows_majority(Run *run, const Rows *rows, Word *out) {
  Arena arena = arena_open(run);
  Status status = vote(&arena, rows, out);
  arena_close(&arena);
  return status;
}

void row_project(const Word *row, size_t variables, size_t variable, bool value, Word *out) {
  size_t words = words_for((size_t)1 << variables);
  /* The distance between two points that differ only in this variable. */
  size_t step = point_project(0, variables, variable, true);
  if (step >= WORD_BITS) {
    for (size_t w = 0; w < words; w++) {
      size_t source = point_project(w * WORD_BITS, variables, variable, value);
      out[w] = row[source / WORD_BITS];
    }
    return;
  }
  /* `step` ones and `step` zeros in turn: the points where the variable is 0. */
  Word where_zero = ~(Word)0 / (word_bit(step) + 1);
  for (size_t w = 0; w < words; w++) {
    Word half = (value ? row[w] >> step : row[w]) & where_zero;
    out[w] = half | (half << step);
  }
}

static Status find_escape(Arena *arena, const Class *cls, Projection *out) {
  RowSet targets;
  Word *projected = NEW(arena, Word, cls->words);
  if (!projected) return DIMSAT_NO_MEMORY;
  TRY(rowset_over(arena, &cls->targets, &targets));
  size_t projections = 2 * cls->variables; /* of one target */
  for (size_t target = 0; target < cls->targets.count; target++) {
    TRY(pace_step(arena->run, target, projections * (cls->words + WORK_PER_LOOKUP)));
    const Word *row = rows_at(&cls->targets, target);
    for (size_t i = 0; i < projections; i++) {
      *out = (Projection){.target = target, .variable = i / 2, .value = i % 2};
      row_project(row, cls->variables, out->variable, out->value, projected);
      if (rowset_find(&targets, projected) == NONE) return DIMSAT_OK;
    }
  }
  out->target = NONE;
  return DIMSAT_OK;
}

Status class_escaping_projection(Run *run, const Class *cls, Projection *out) {
  Arena arena = arena_open(run);
  Status status = find_escape(&arena, cls, out);
  arena_close(&arena);
  return status;
}
