/* A translation takes the first row to another, so each row gives one candidate. A wrong one
 * usually fails on the next row that is tried. */
#include "class/translations.h"

#include "base/linear.h"
#include "base/pace.h"
#include "base/tuning/symmetry.h"

typedef struct {
  const Rows *rows;
  RowSet set;
  Word *flips, *image;
  Run *run;
  Pace pace;
} TranslationTest;

static Status keeps_rows(TranslationTest *test, bool *keeps) {
  const Rows *rows = test->rows;
  *keeps = true;
  for (size_t r = rows->count; r-- && *keeps;) {
    TRY(pace_spend(&test->pace, test->run, rows->words + WORK_PER_LOOKUP));
    for (size_t w = 0; w < rows->words; w++) test->image[w] = rows_at(rows, r)[w] ^ test->flips[w];
    *keeps = rowset_find(&test->set, test->image) != NONE;
  }
  return DIMSAT_OK;
}

Status translations_basis(Arena *arena, const Rows *rows, Rows *basis) {
  *basis = rows_empty(rows->width);
  /* The rows fall into cosets of the space, so its size divides their number. */
  size_t most = word_first(rows->count), words = rows->words;
  if (!most) return DIMSAT_OK;
  TranslationTest test = {.rows = rows,
                          .flips = NEW(arena, Word, words),
                          .image = NEW(arena, Word, words),
                          .run = arena->run};
  if (!test.flips || !test.image) return DIMSAT_NO_MEMORY;
  TRY(rowset_over(arena, rows, &test.set));
  LinearBasis span = linear_basis_empty(rows->width);
  size_t effort = (most + TRANSLATION_SPARE_PASSES) * rows->count * (words + WORK_PER_LOOKUP);
  for (size_t r = 1; r < rows->count && span.rows.count < most && test.pace.work < effort; r++) {
    size_t dimension = span.rows.count;
    for (size_t w = 0; w < words; w++) test.flips[w] = rows_at(rows, r)[w] ^ rows_at(rows, 0)[w];
    TRY(linear_basis_extend(arena, &span, test.flips));
    if (span.rows.count == dimension) continue;
    bool keeps;
    TRY(keeps_rows(&test, &keeps));
    if (keeps) continue;
    span.rows.count = dimension;
    span.pivots.count = dimension;
  }
  *basis = span.rows;
  return DIMSAT_OK;
}
