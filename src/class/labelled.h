/* A sample of a Boolean family or a language, given by its words, so that no domain is built. */
#ifndef DIMSAT_CLASS_LABELLED_H
#define DIMSAT_CLASS_LABELLED_H

#include "base/bits.h"

enum { MAX_WORD_LENGTH = WORD_BITS };

typedef struct {
  Word letters; /* bit i is the variable x(i+1), which is written as character i */
  bool label;
} Labelled;

/* The words are distinct and have one length. */
typedef struct {
  Labelled *at;
  size_t count, length;
} Words;

INLINE void labelled_swap(Labelled *a, Labelled *b) {
  Labelled kept = *a;
  *a = *b;
  *b = kept;
}

INLINE bool letter_at(Word letters, size_t position) { return letters >> position & 1; }
/* The first `length` positions. */
INLINE Word letters_mask(size_t length) {
  return length < WORD_BITS ? word_bit(length) - 1 : ~(Word)0;
}

typedef struct {
  char text[MAX_WORD_LENGTH + 1];
} WordText;

static inline WordText word_text(Word letters, size_t length) {
  WordText out = {{0}};
  for (size_t i = 0; i < length; i++) out.text[i] = letter_at(letters, i) ? '1' : '0';
  return out;
}

#endif
