/* Sets of small numbers, as arrays of words with a bit for each number. */
#ifndef DIMSAT_CHECK_BITS_H
#define DIMSAT_CHECK_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Word;
enum { WORD_BITS = 64 };

/* Compiles a function a second time, for processors that count bits in one instruction. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define COUNTS_BITS __attribute__((target_clones("default", "popcnt")))
#else
#define COUNTS_BITS
#endif

static inline size_t words_of(size_t bits) { return (bits + WORD_BITS - 1) / WORD_BITS; }
static inline Word mask_of(size_t i) { return (Word)1 << (i % WORD_BITS); }
static inline bool has(const Word *set, size_t i) {
  return (set[i / WORD_BITS] >> (i % WORD_BITS)) & 1;
}
static inline void put(Word *set, size_t i) { set[i / WORD_BITS] |= mask_of(i); }
static inline void put_if(Word *set, size_t i, bool condition) {
  set[i / WORD_BITS] |= (Word)condition << (i % WORD_BITS);
}
static inline void drop(Word *set, size_t i) { set[i / WORD_BITS] &= ~mask_of(i); }
static inline void toggle(Word *set, size_t i) { set[i / WORD_BITS] ^= mask_of(i); }
static inline size_t ones(Word word) { return (size_t)__builtin_popcountll(word); }

/* The least member in `word`, which is word w of a set and is not 0. */
static inline size_t least_member(size_t w, Word word) {
  return w * WORD_BITS + (size_t)__builtin_ctzll(word);
}

static inline size_t size_of_set(const Word *set, size_t words) {
  size_t size = 0;
  for (size_t w = 0; w < words; w++) size += ones(set[w]);
  return size;
}

#endif
