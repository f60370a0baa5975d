/* Bit sets as arrays of words. Member i is bit i % 64 of word i / 64. The bits past the last
 * possible member are always zero, so whole words can be counted, compared and hashed. */
#ifndef DIMSAT_BASE_BITS_H
#define DIMSAT_BASE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint64_t Word;
enum { WORD_BITS = 64 };
/* No index, or no limit. */
#define NONE SIZE_MAX

/* Marks a hot function to be compiled for several instruction sets, one of which the loader picks.
 * Only what is inlined into it benefits. The loader's choice runs before ThreadSanitizer is up. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12 &&          \
    !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
#define HOT __attribute__((target_clones("default", "arch=x86-64-v3")))
#else
#define HOT
#endif
#define INLINE static inline __attribute__((always_inline))
/* Calls an INLINE function whose last argument is a row's words, so that the usual counts are
 * compiled as constants. */
#define BY_WIDTH(words, function, ...)                                                             \
  ((words) == 1   ? function(__VA_ARGS__, 1)                                                       \
   : (words) == 2 ? function(__VA_ARGS__, 2)                                                       \
                  : function(__VA_ARGS__, words))

INLINE size_t words_for(size_t bits) { return (bits + WORD_BITS - 1) / WORD_BITS; }
INLINE size_t word_count(Word word) { return (size_t)__builtin_popcountll(word); }
/* The least member of a word that is not zero. */
INLINE size_t word_first(Word word) { return (size_t)__builtin_ctzll(word); }
/* The bit of a member within its word. Below 64, that is 2^index. */
INLINE Word word_bit(size_t index) { return (Word)1 << (index % WORD_BITS); }
INLINE bool word_has_several(Word word) { return (word & (word - 1)) != 0; }

INLINE bool bit_get(const Word *set, size_t i) {
  return (set[i / WORD_BITS] >> (i % WORD_BITS)) & 1;
}
INLINE void bit_set(Word *set, size_t i) { set[i / WORD_BITS] |= word_bit(i); }
INLINE void bit_clear(Word *set, size_t i) { set[i / WORD_BITS] &= ~word_bit(i); }
INLINE void bit_flip(Word *set, size_t i) { set[i / WORD_BITS] ^= word_bit(i); }
INLINE void bit_put(Word *set, size_t i, bool value) {
  Word others = set[i / WORD_BITS] & ~word_bit(i);
  set[i / WORD_BITS] = others | ((Word)value << (i % WORD_BITS));
}

INLINE void bits_clear(Word *set, size_t words) { memset(set, 0, words * sizeof *set); }
INLINE void bits_copy(Word *to, const Word *from, size_t words) {
  memmove(to, from, words * sizeof *to);
}
INLINE void bits_swap(Word *a, Word *b, size_t words) {
  for (size_t w = 0; w < words; w++) {
    Word displaced = a[w];
    a[w] = b[w];
    b[w] = displaced;
  }
}
/* Makes `set` the first `bits` members. */
INLINE void bits_fill(Word *set, size_t bits) {
  memset(set, 0xff, bits / WORD_BITS * sizeof *set);
  if (bits % WORD_BITS) set[bits / WORD_BITS] = word_bit(bits) - 1;
}

INLINE bool bits_equal(const Word *a, const Word *b, size_t words) {
  for (size_t w = 0; w < words; w++)
    if (a[w] != b[w]) return false;
  return true;
}

INLINE bool bits_meet(const Word *a, const Word *b, size_t words) {
  for (size_t w = 0; w < words; w++)
    if (a[w] & b[w]) return true;
  return false;
}

INLINE bool bits_any(const Word *set, size_t words) { return bits_meet(set, set, words); }

INLINE bool bits_within(const Word *part, const Word *whole, size_t words) {
  for (size_t w = 0; w < words; w++)
    if (part[w] & ~whole[w]) return false;
  return true;
}

INLINE size_t bits_count_common(const Word *a, const Word *b, size_t words) {
  size_t count = 0;
  for (size_t w = 0; w < words; w++) count += word_count(a[w] & b[w]);
  return count;
}

INLINE size_t bits_count(const Word *set, size_t words) {
  return bits_count_common(set, set, words);
}

/* The number of members that are in just one of the two. */
INLINE size_t bits_distance(const Word *a, const Word *b, size_t words) {
  size_t distance = 0;
  for (size_t w = 0; w < words; w++) distance += word_count(a[w] ^ b[w]);
  return distance;
}

/* The least member that is at least `from`, or NONE. */
INLINE size_t bits_next(const Word *set, size_t words, size_t from) {
  size_t w = from / WORD_BITS;
  if (w >= words) return NONE;
  Word rest = set[w] & ~(word_bit(from) - 1);
  while (!rest) {
    if (++w == words) return NONE;
    rest = set[w];
  }
  return w * WORD_BITS + word_first(rest);
}

/* In rising order. The set is read again at each step, so the body may change it. */
#define FOR_EACH_BIT(i, set, words)                                                                \
  for (size_t i = bits_next(set, words, 0); (i) != NONE; (i) = bits_next(set, words, (i) + 1))

/* The step and the finaliser of SplitMix64 (Steele, Lea and Flood). The step is 2^64 over the
 * golden ratio. The finaliser is a bijection in which each bit affects all. */
#define SPLITMIX_STEP ((Word)0x9e3779b97f4a7c15)
INLINE Word word_mix(Word word) {
  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
  word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
  return word ^ (word >> 31);
}

/* The same on every machine. Shard files store such hashes, so it must not change. */
INLINE Word bits_hash(const Word *set, size_t words) {
  Word hash = 0;
  for (size_t w = 0; w < words; w++) hash = word_mix(hash + set[w] + SPLITMIX_STEP);
  return hash;
}

#endif
