/* What the two bounds on a sample compression size share. Both look at no more than 32 points, so a
 * set of them is a number. */
#ifndef DIMSAT_CHECK_SCHEMES_H
#define DIMSAT_CHECK_SCHEMES_H

#include "check.h"

typedef struct {
  bool labelled, proper, stable;
} SchemeRules;

typedef struct {
  uint32_t support, labels;
} ShortSample;

static inline ShortSample short_sample(uint32_t support, uint32_t row) {
  return (ShortSample){support, row & support};
}
static inline bool short_within(ShortSample part, ShortSample whole) {
  return !(part.support & ~whole.support) && (whole.labels & part.support) == part.labels;
}

/* A character for each of so many points. */
ShortSample take_short_sample(Checker *checker, size_t points);
/* decoders.c: there is a scheme of this size. */
void check_scheme(Checker *checker, SchemeRules rules, size_t size);
/* no_scheme.c: there is none. */
void check_no_scheme(Checker *checker, SchemeRules rules, size_t size);

#endif
