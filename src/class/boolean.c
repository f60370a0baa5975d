#include "class/boolean.h"

/* How many rows to take between polls. */
static size_t poll_stride(const Rows *rows) { return 1 + 65536 / rows->width; }

static Status vote(Arena *arena, const Rows *rows, Word *out) {
  size_t *ones = NEW(arena, size_t, rows->width), stride = poll_stride(rows);
  if (!ones) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < rows->count; i++) {
    if (i % stride == stride - 1) TRY(run_poll(arena->run));
    const Word *row = rows_at(rows, i);
    for (size_t w = 0; w < rows->words; w++)
      for (Word rest = row[w]; rest; rest &= rest - 1) ones[w * WORD_BITS + word_first(rest)]++;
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
  size_t step = point_project(0, variables, variable, true);
  if (step >= WORD_BITS) {
    for (size_t w = 0; w < words; w++)
      out[w] = row[point_project(w * WORD_BITS, variables, variable, value) / WORD_BITS];
    return;
  }
  /* `step` ones and `step` zeros in turn: the points where the variable is 0. */
  Word where_zero = ~(Word)0 / (word_bit(step) + 1);
  for (size_t w = 0; w < words; w++) {
    Word half = (value ? row[w] >> step : row[w]) & where_zero;
    out[w] = half | half << step;
  }
}

static Status find_escape(Arena *arena, const Class *cls, Projection *out) {
  RowSet targets;
  Word *projected = NEW(arena, Word, cls->words);
  if (!projected) return DIMSAT_NO_MEMORY;
  TRY(rowset_over(arena, &cls->targets, &targets));
  size_t stride = poll_stride(&cls->targets);
  for (size_t target = 0; target < cls->targets.count; target++) {
    if (target % stride == stride - 1) TRY(run_poll(arena->run));
    for (size_t i = 0; i < 2 * cls->variables; i++) {
      *out = (Projection){target, i / 2, i % 2};
      row_project(rows_at(&cls->targets, target), cls->variables, out->variable, out->value,
                  projected);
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
