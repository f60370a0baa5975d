/* Interval arithmetic with exact rational ends. Logarithms and fractional powers are rounded
 * outwards, so an interval always holds the true value. */
#ifndef DIMSAT_CLAIMS_INTERVAL_H
#define DIMSAT_CLAIMS_INTERVAL_H

#include "claims/claim.h"

enum { MAX_NUMBER_BITS = 1 << 18 };

typedef struct {
  mpq_t lower, upper;
  bool known; /* false: it may be anything, or undefined */
} Interval;

typedef enum {
  FAULT_NONE,
  FAULT_DIVISION,
  FAULT_LOGARITHM,
  FAULT_ROOT,
  FAULT_SIZE,
  FAULT_ABSENT /* the class has no such parameter */
} Fault;

/* Unknown intervals that live as long as the arena; NULL when out of memory. */
Interval *intervals_new(Arena *arena, size_t count);
void interval_set(Interval *interval, mpq_srcptr lower, mpq_srcptr upper);
void interval_copy(Interval *to, const Interval *from);
bool interval_is_point(const Interval *interval);

/* Applies an arithmetic operator; one with a single operand ignores `b`. A fault is reported only
 * if it is certain. Where it is possible, `out` is unknown. `out` must not be an operand. */
Fault interval_apply(Op op, Interval *out, const Interval *a, const Interval *b, long precision);

/* One end of a known interval: "5/2", or "2.77259" rounded outwards. NULL when out of memory. */
const char *interval_end_text(Arena *arena, const Interval *interval, bool upper);

#endif
