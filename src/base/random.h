/* SplitMix64: a seed gives the same numbers on every machine. */
#ifndef DIMSAT_BASE_RANDOM_H
#define DIMSAT_BASE_RANDOM_H

#include "base/bits.h"

typedef struct {
  Word state; /* starts as the seed */
} Random;

static inline Word random_word(Random *random) {
  random->state += SPLITMIX_STEP;
  return word_mix(random->state);
}

/* The bias is below bound / 2^64. */
static inline size_t random_below(Random *random, size_t bound) {
  return (size_t)(random_word(random) % bound);
}

/* In [0, 1), with the 53 bits that a double holds. */
static inline double random_unit(Random *random) {
  return (double)(random_word(random) >> (WORD_BITS - 53)) * 0x1p-53;
}

/* Fills `order` with a random permutation of 0 to count - 1, by the inside-out shuffle of Fisher
 * and Yates. */
static inline void random_order(Random *random, size_t *order, size_t count) {
  for (size_t i = 0; i < count; i++) {
    size_t j = random_below(random, i + 1);
    if (j < i) order[i] = order[j];
    order[j] = i;
  }
}

#endif
