/* The values that a variable of a claim may have. */
#ifndef DIMSAT_CLAIMS_RANGE_H
#define DIMSAT_CLAIMS_RANGE_H

#include "claims/claim.h"
#include "claims/interval.h"

typedef enum {
  RANGE_PLAIN,         /* from lower to upper */
  RANGE_POWERS_OF_TWO, /* from 2^lower to 2^upper: a count of labellings is too large for a Value */
  RANGE_ABSENT         /* a parameter that the class lacks; both ends are 0 */
} VariableRangeKind;

typedef struct {
  VariableRangeKind kind;
  Value lower, upper;
} VariableRange;

static inline VariableRange range_between(Value lower, Value upper) {
  return (VariableRange){.kind = RANGE_PLAIN, .lower = lower, .upper = upper};
}
static inline VariableRange range_of_wholes(size_t lower, size_t upper) {
  return range_between(value_of((int64_t)lower), value_of((int64_t)upper));
}
static inline bool range_is_point(VariableRange range) {
  return value_compare(range.lower, range.upper) == 0;
}

/* The value of a count or a parameter. */
VariableRange range_on_class(const Class *cls, ClaimVariable variable);
/* Holds the values of any variable on all that restrictions and duals make of the class. */
VariableRange range_on_duals(const Class *cls, ClaimVariable variable);
/* The same for the restrictions alone, unless the variable is itself about a dual. */
VariableRange range_on_subdomains(const Class *cls, ClaimVariable variable);
/* An absent range gives an unknown interval. */
void range_to_interval(VariableRange range, Interval *out);

#endif
