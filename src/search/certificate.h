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

/* The breadth of a narrowest certificate lies between these. Both are NONE if C fits the sample,
 * and `upper` is NONE until a certificate is known. */
typedef struct {
  size_t lower, upper;
} Breadth;

/* Finds a narrowest certificate in the sample, or, unless `limit` is NONE, only decides whether
 * there is one of breadth at most `limit`. `certificate` is the caller's, and ends with breadth
 * `upper`. The bounds also hold when the run stops early. */
Status certificate_search(Run *run, const Oracle *oracle, Sample sample, size_t limit,
                          Sample certificate, Breadth *breadth);

#endif
