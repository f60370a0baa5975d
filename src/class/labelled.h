/* A sample of a Boolean family or a language, given by its words, so that no domain is built. */
#ifndef DIMSAT_CLASS_LABELLED_H
#define DIMSAT_CLASS_LABELLED_H

#include "base/bits.h"

/* A word fills at most one machine word. */
enum { MAX_WORD_LENGTH = WORD_BITS };

typedef struct {
  Word letters;   /* bit i is character i, or the variable x(i+1); 0 from bit `length` on */
  uint8_t length; /* 0 for the empty word */
  bool label;
} Labelled;

/* The words are distinct. Only automata take words of different lengths. */
typedef struct {
  Labelled *at;
  size_t count;
  size_t length; /* no word is longer */
} Words;

/* Whether the words are points of one domain {0,1}^n, where n = words.length is at least 1. */
static inline bool words_have_one_length(Words words) {
  for (size_t i = 0; i < words.count; i++)
    if (!words.length || words.at[i].length != words.length) return false;
  return true;
}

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

/* "0110", or "" for the empty word. */
static inline WordText word_text(Word letters, size_t length) {
  WordText out = {{0}};
  for (size_t i = 0; i < length; i++) out.text[i] = letter_at(letters, i) ? '1' : '0';
  return out;
}

/* The same for people, to whom the empty word must be visible. */
static inline WordText word_shown(Labelled word) {
  return word.length ? word_text(word.letters, word.length) : (WordText){"\"\""};
}

#endif
