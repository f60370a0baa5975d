/* Counting concepts without listing them. Counts are doubles: exact while they are within the
 * limits on a class, and infinite when they overflow. */
#ifndef DIMSAT_FAMILIES_COUNTS_H
#define DIMSAT_FAMILIES_COUNTS_H

#include "families/family.h"

static inline Census census_exact(double count) { return (Census){.least = count, .most = count}; }

double binomial(double n, size_t k);
/* The choices of at most k out of n. */
double binomial_sum(double n, size_t k);
/* The functions of n variables that depend on at most k. */
double count_juntas(size_t n, size_t k);
/* The functions of n variables that have a decision list of at most k tests. */
double count_decision_lists(size_t n, size_t k, bool monotone);

/* The greatest size where a concept has at most one part for each variable or point. */
size_t size_is_at_most_n(size_t n);

#endif
