/* Covering partly ordered points by few chains, greedily. On a forest it uses the fewest. */
#ifndef DIMSAT_SEARCH_CHAINS_H
#define DIMSAT_SEARCH_CHAINS_H

#include "base/rows.h"

typedef struct {
  Rows above;      /* by point: the caller puts here those that are above it, itself included */
  uint32_t *order; /* of a cover: one chain after another, each from its lowest point up */
  Word *uncovered, *candidates;
} ChainCover;

static inline Status chain_cover_new(Arena *arena, size_t points, ChainCover *out) {
  *out = (ChainCover){.order = NEW(arena, uint32_t, points),
                      .uncovered = NEW(arena, Word, 2 * words_for(points))};
  if (!out->order || !out->uncovered) return DIMSAT_NO_MEMORY;
  out->candidates = out->uncovered + words_for(points);
  return rows_new(arena, points, points, &out->above);
}

/* A candidate with the most uncovered points above it. */
INLINE size_t lowest_candidate(const ChainCover *cover, size_t words) {
  size_t lowest = NONE, most = 0;
  FOR_EACH_BIT (x, cover->candidates, words) {
    size_t above = bits_count_common(cover->above.bits + x * words, cover->uncovered, words);
    if (above <= most) continue;
    lowest = x;
    most = above;
  }
  ASSERT_HOT(lowest != NONE);
  return lowest;
}

/* Whether it finds at most `most` chains that hold all the points. */
INLINE bool chains_cover(ChainCover *cover, const Word *points, size_t most, size_t words) {
  Word *uncovered = cover->uncovered, *candidates = cover->candidates;
  size_t covered = 0;
  bits_copy(uncovered, points, words);
  for (size_t chains = 0; chains < most && bits_any(uncovered, words); chains++) {
    bits_copy(candidates, uncovered, words);
    while (bits_any(candidates, words)) {
      size_t x = lowest_candidate(cover, words);
      cover->order[covered++] = (uint32_t)x;
      bit_clear(uncovered, x);
      for (size_t w = 0; w < words; w++)
        candidates[w] &= cover->above.bits[x * words + w] & uncovered[w];
    }
  }
  return !bits_any(uncovered, words);
}

#endif
