/* Narrow certificates for any class that can say whether it fits a sample, listed or not. */
#ifndef DIMSAT_SEARCH_CERTIFICATE_H
#define DIMSAT_SEARCH_CERTIFICATE_H

#include "class/sample.h"

/* Decides whether C fits a sample. If so it also writes to `row` the labels, on all the points, of
 * a target that does. */
typedef struct {
  size_t points;
  Status (*fit)(void *context, Sample sample, Word *row, bool *fits);
  void *context;
} Oracle;

#endif
