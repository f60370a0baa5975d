/* What the fitters do with lists of labelled words. */
#ifndef DIMSAT_FITTING_WORDS_H
#define DIMSAT_FITTING_WORDS_H

#include "class/sample.h"
#include "encodings/words/representation.h"

/* A view of some of the words. */
static inline Words words_slice(Words words, size_t first, size_t count) {
  return (Words){.at = words.at + first, .count = count, .length = words.length};
}

/* The word of a point, with the label 0. Its first letter is the highest digit of the number. */
static inline Labelled word_at_point(size_t point, size_t length) {
  Labelled word = {.length = (uint8_t)length};
  for (size_t i = 0; i < length; i++) word.letters |= (Word)letter_at(point, length - 1 - i) << i;
  return word;
}
/* The words of a sample on the domain of all the words with this length. */
Status words_of_sample(Arena *arena, Sample sample, size_t length, Words *out);
/* The same for a total labelling. */
Status words_of_row(Arena *arena, const Word *row, size_t length, Words *out);

/* The words in an array of their own. */
Status words_copy(Arena *arena, Words words, Words *out);
/* Gives each word the opposite label. */
void words_negate(Words words);

/* Each reorders the words, and makes parts[b] a view of those in which the variable, or the label,
 * is b. */
void words_split(Words words, size_t variable, Words parts[2]);
void words_split_by_label(Words words, Words parts[2]);

/* Row 2i + b holds the indices of the words whose letter i is b. The words have one length. */
Status words_by_literal(Arena *arena, Words words, Rows *out);
/* Of those rows, the one for the words that have the same letter i as `letters`. */
INLINE const Word *words_like(const Rows *by_literal, Word letters, size_t i) {
  return rows_at(by_literal, 2 * i + letter_at(letters, i));
}

/* Whether the term covers one of the words. Adds its work to `steps`. */
INLINE bool term_meets(DnfTerm term, Words words, size_t *steps) {
  enum { WORDS_PER_STEP = 16 }; /* a word takes under a nanosecond */
  size_t i = 0;
  while (i < words.count && !term_covers(term, words.at[i].letters)) i++;
  *steps += i / WORDS_PER_STEP + 1;
  return i < words.count;
}

#endif
