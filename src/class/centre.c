/* One pass finds all the flips that the rows fit. */
#include "class/centre.h"

size_t rows_unfit_flip(const Rows *rows, Sample sample) {
  assert(rows->width <= MAX_POINTS);
  Word unfit[MAX_POINTS / WORD_BITS];
  rows_fit_flips(rows, sample, unfit);
  for (size_t w = 0; w < rows->words; w++) unfit[w] = sample.support[w] & ~unfit[w];
  return bits_next(unfit, rows->words, 0);
}

bool class_is_centre(const Class *cls, Sample sample) {
  return !class_h_fits(cls, sample) && rows_unfit_flip(&cls->targets, sample) == NONE;
}
