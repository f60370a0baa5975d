/* What several families are made from: literals, unions and sums of parts, and their counts. */
#ifndef DIMSAT_FAMILIES_COMBINE_H
#define DIMSAT_FAMILIES_COMBINE_H

#include "families/family.h"

/* Over the words of length n, row 2i is the variable x(i+1) and row 2i + 1 its negation. */
Status literal_rows(Arena *arena, size_t n, Rows *out);

/* Sets `out` to the function with the variable negated. */
void negate_variable(const Rows *literals, size_t variable, const Word *row, Word *out);

/* These four start from an empty listing. A size is the least number of parts. */
Status list_unions(Arena *scratch, const Rows *parts, size_t bound, Listing *listing);
/* The complements of the unions. */
Status list_intersections(Arena *scratch, const Rows *parts, size_t bound, Listing *listing);
Status list_constants(Arena *scratch, Listing *listing);
Status list_every_labelling(Listing *listing);
/* Adds `base` (NULL: no ones) plus, mod 2, each choice of exactly `count` parts. The results must
 * be new. */
Status list_sums(Arena *scratch, const Word *base, const Rows *parts, size_t count,
                 Listing *listing);

/* Steps to the next increasing list of `count` numbers below `limit`. Returns the first place that
 * changed, or NONE after the last list. */
size_t next_choice(size_t *choice, size_t count, size_t limit);

/* The greatest size where a concept has at most one part for each variable or point. */
size_t size_is_at_most_n(size_t n);

/* Counts are doubles: exact while they are within the limits, and infinite when they overflow. */
double binomial(double n, size_t k);
/* The choices of at most k out of n. */
double binomial_sum(double n, size_t k);
/* The functions of n variables that depend on at most k. */
double count_juntas(size_t n, size_t k);
/* The decision lists of at most k tests on n variables. */
double count_decision_lists(size_t n, size_t k, bool monotone);
static inline Census census_exact(double count) { return (Census){count, count}; }

#endif
