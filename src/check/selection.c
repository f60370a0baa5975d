/* One pass over the rows. Most of the checker's time is spent here, so it does not branch on
 * labels: every row is copied, and one that fails is overwritten by the next. */
#include "selection.h"

/* Inlined, so that rows of one word get loops of their own, with and without counting. */
__attribute__((always_inline)) static inline size_t select_at_width(size_t words, bool counts,
                                                                    const Word *from, size_t count,
                                                                    RowTest test, Word *to,
                                                                    Word *restrict seen) {
  /* A row gives the example if row[tested_word] & mask == wanted. A mask of 0 passes every row. */
  bool has_test = test.example != ABSENT;
  size_t point = has_test ? point_of(test.example) : 0;
  size_t tested_word = words > 1 ? point / WORD_BITS : 0;
  Word mask = has_test ? mask_of(point) : 0;
  Word wanted = label_of(test.example) * mask;

  size_t kept = 0;
  for (size_t w = 0; w < 2 * words; w++) seen[w] = 0;
  for (const Word *row = from; count--; row += words) {
    size_t given = 0;
    for (size_t w = 0; counts && w < words; w++)
      given += ones((~row[w] & test.among[w]) | (row[w] & test.among[words + w]));
    bool gives_example = (row[tested_word] & mask) == wanted;
    bool gives_enough = given >= test.least;
    bool passes = gives_example & gives_enough;
    Word all_if_passes = -(Word)passes;
    for (size_t w = 0; w < words; w++) {
      Word labels = row[w];
      seen[w] |= ~labels & all_if_passes;
      seen[words + w] |= labels & all_if_passes;
      if (to) to[kept * words + w] = labels;
    }
    kept += passes;
  }
  return kept;
}

COUNTS_BITS size_t select_rows(const Checker *checker, const Word *from, size_t count, RowTest test,
                               Word *to, Word *seen) {
  bool counts = test.least > 0;
  if (checker->words != 1)
    return select_at_width(checker->words, counts, from, count, test, to, seen);
  Word local[2]; /* stays in registers, which `seen` does not */
  size_t kept = counts ? select_at_width(1, true, from, count, test, to, local)
                       : select_at_width(1, false, from, count, test, to, local);
  memcpy(seen, local, sizeof local);
  return kept;
}
