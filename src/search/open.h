/* The examples that may still join a growing sample. */
#ifndef DIMSAT_SEARCH_OPEN_H
#define DIMSAT_SEARCH_OPEN_H

#include "class/sample.h"

typedef struct {
  Word *with[2]; /* by label: the points */
} Open;

/* With no example open. */
static inline Status open_new(Arena *arena, size_t words, Open *out) {
  Word *bits = NEW(arena, Word, 2 * words);
  if (!bits) return DIMSAT_NO_MEMORY;
  *out = (Open){{bits, bits + words}};
  return DIMSAT_OK;
}
/* Opens every example. */
INLINE void open_fill(Open open, size_t points) {
  bits_fill(open.with[0], points);
  bits_fill(open.with[1], points);
}
INLINE void open_copy(Open to, Open from, size_t words) {
  for (size_t w = 0; w < words; w++) {
    to.with[0][w] = from.with[0][w];
    to.with[1][w] = from.with[1][w];
  }
}

INLINE bool open_has(Open open, Example example) {
  return bit_get(open.with[example_label(example)], example_point(example));
}
INLINE void open_close(Open open, Example example) {
  bit_clear(open.with[example_label(example)], example_point(example));
}
INLINE void open_close_point(Open open, size_t point) {
  bit_clear(open.with[0], point);
  bit_clear(open.with[1], point);
}
/* The number of points with an open example. */
INLINE size_t open_points(Open open, size_t words) {
  size_t count = 0;
  for (size_t w = 0; w < words; w++) count += word_count(open.with[0][w] | open.with[1][w]);
  return count;
}

#endif
