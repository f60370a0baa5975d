/* What the library shares with dimsat_each_size, which runs n, m and M through ranges. */
#ifndef DIMSAT_INPUT_RANGES_H
#define DIMSAT_INPUT_RANGES_H

#include "input/description.h"

static inline bool ranges_vary(const DimsatRanges *ranges) {
  return ranges->n.varies || ranges->m.varies || ranges->M.varies;
}

/* Each is UNSET if the class has none. */
typedef struct {
  long n, m, M;
} ClassSizes;

ClassSizes description_sizes(const Description *description);

#endif
