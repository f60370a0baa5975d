/* Closed intervals of extended reals, with exact ends. An infinite end is a member too. */
#ifndef DIMSAT_CLAIMS_INTERVAL_H
#define DIMSAT_CLAIMS_INTERVAL_H

#include "base/arena.h"
#include "claims/extended.h"

typedef struct {
  Extended lower, upper;
  bool known; /* false: the value may be anything, or undefined */
} Interval;

/* Unknown intervals that live as long as the arena. NULL when out of memory. */
Interval *intervals_new(Arena *arena, size_t count);

void interval_set(Interval *out, const Extended *lower, const Extended *upper);
void interval_set_rational(Interval *out, mpq_srcptr number);
void interval_copy(Interval *out, const Interval *interval);
/* Makes it the least interval that holds the number and, if it is known, what it held before. */
void interval_include(Interval *interval, const Extended *number);

static inline const Extended *interval_end(const Interval *interval, bool upper) {
  return upper ? &interval->upper : &interval->lower;
}
static inline bool interval_is_point(const Interval *interval) {
  return interval->known && extended_compare(&interval->lower, &interval->upper) == 0;
}

/* The rest are for known intervals. */

static inline bool interval_holds_zero(const Interval *interval) {
  return extended_sign(&interval->lower) <= 0 && extended_sign(&interval->upper) >= 0;
}
static inline bool interval_is_finite(const Interval *interval) {
  return !interval->lower.infinity && !interval->upper.infinity;
}
/* The larger extended_bits of the two ends. */
size_t interval_bits(const Interval *interval);
/* "5/2", "infinite", or "2.77259" rounded outwards. NULL when out of memory. */
const char *interval_end_text(Arena *arena, const Interval *interval, bool upper);

#endif
