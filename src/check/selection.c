/* One pass over the rows. Most of the checker's time is spent here, so it does not branch on
 * labels: every row is copied, and one that fails is overwritten by the next. */
#include "selection.h"

/* Inlined, so that rows of one word get a loop of their own. */
__attribute__((always_inline)) static inline size_t select_at_width(size_t words, const Word *from,
                                                                    size_t count, RowTest test,
                                                                    Word *to, Word *restrict seen) {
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
    for (size_t w = 0; test.least && w < words; w++)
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
  if (checker->words == 1) return select_at_width(1, from, count, test, to, seen);
  return select_at_width(checker->words, from, count, test, to, seen);
}
