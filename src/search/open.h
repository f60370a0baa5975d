/* The examples that may still join a growing sample. */
#ifndef DIMSAT_SEARCH_OPEN_H
#define DIMSAT_SEARCH_OPEN_H

#include "class/sample.h"

typedef struct {
  Word *with[2]; /* by label: the points */
} Open;

INLINE bool open_has(Open open, Example example) {
  return bit_get(open.with[example_label(example)], example_point(example));
}
INLINE void open_close(Open open, Example example) {
  bit_clear(open.with[example_label(example)], example_point(example));
}
INLINE size_t open_points(Open open, size_t words) {
  size_t count = 0;
  for (size_t w = 0; w < words; w++) count += word_count(open.with[0][w] | open.with[1][w]);
  return count;
}

#endif
