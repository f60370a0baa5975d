/* A graph of points that exclude each other, and a greedy cover by cliques. A set without a
 * conflict has at most one point of each clique. */
#ifndef DIMSAT_SEARCH_CONFLICTS_H
#define DIMSAT_SEARCH_CONFLICTS_H

#include "base/rows.h"

typedef struct {
  Rows with; /* by point: the other points that it excludes, as far as the caller has set them */

  /* Of the last cover. */
  uint32_t *order; /* the covered points, one clique after another */
  size_t covered;
  Word *uncovered;

  Word *candidates;
} Conflicts;

static inline Status conflicts_new(Arena *arena, size_t points, Conflicts *out) {
  *out = (Conflicts){.order = NEW(arena, uint32_t, points),
                     .uncovered = NEW(arena, Word, 2 * words_for(points))};
  if (!out->order || !out->uncovered) return DIMSAT_NO_MEMORY;
  out->candidates = out->uncovered + words_for(points);
  return rows_new(arena, points, points, &out->with);
}

INLINE Word *conflicts_of(const Conflicts *conflicts, size_t point, size_t words) {
  return conflicts->with.bits + point * words;
}

/* Makes each conflict mutual, and drops those of a point with itself. */
INLINE void conflicts_mirror(Conflicts *conflicts, const Word *points, size_t words) {
  FOR_EACH_BIT (x, points, words) {
    Word *own = conflicts_of(conflicts, x, words);
    bit_clear(own, x);
    for (size_t w = 0; w < words; w++)
      for (Word rest = own[w]; rest; rest &= rest - 1)
        bit_set(conflicts_of(conflicts, w * WORD_BITS + word_first(rest), words), x);
  }
}

/* The first of some points that excludes the most of `others`, or NONE. */
INLINE size_t conflicts_worst(const Conflicts *conflicts, const Word *points, const Word *others,
                              size_t words) {
  size_t worst = NONE, most = 0;
  for (size_t w = 0; w < words; w++)
    for (Word rest = points[w]; rest; rest &= rest - 1) {
      size_t x = w * WORD_BITS + word_first(rest);
      size_t excluded = 1 + bits_count_common(conflicts_of(conflicts, x, words), others, words);
      if (excluded <= most) continue;
      worst = x;
      most = excluded;
    }
  return worst;
}

/* Covers many of the points by at most `cliques` cliques. Returns whether that is all of them. */
INLINE bool conflicts_cover(Conflicts *conflicts, const Word *points, size_t cliques,
                            size_t words) {
  Word *uncovered = conflicts->uncovered, *candidates = conflicts->candidates;
  conflicts->covered = 0;
  bits_copy(uncovered, points, words);
  for (size_t clique = 0; clique < cliques && bits_any(uncovered, words); clique++) {
    bits_copy(candidates, uncovered, words);
    while (bits_any(candidates, words)) {
      size_t x = conflicts_worst(conflicts, candidates, candidates, words);
      conflicts->order[conflicts->covered++] = (uint32_t)x;
      bit_clear(uncovered, x);
      for (size_t w = 0; w < words; w++) candidates[w] &= conflicts_of(conflicts, x, words)[w];
    }
  }
  return !bits_any(uncovered, words);
}

#endif
