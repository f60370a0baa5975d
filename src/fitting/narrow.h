/* Runs a kind's methods in turn. */
#ifndef DIMSAT_FITTING_NARROW_H
#define DIMSAT_FITTING_NARROW_H

#include "fitting/method.h"

/* No representation has a size below `lower`, or else the goal does not care. */
typedef struct {
  Arena *arena; /* for the forms */
  size_t lower, upper;
  bool found; /* `best` agrees with the words and has size `upper`, which is otherwise over the
                 limit */
  Form best, draft;
} Progress;

typedef enum {
  SMALLEST,     /* go on until the bounds meet */
  ANY,          /* within the limit; the smaller sizes come first, since slack can slow a search */
  ANY_AT_LIMIT, /* the same without the smaller sizes, for many easy tasks in a row */
} Goal;

/* Whether the exact method of this family is SAT. */
bool narrow_by_sat(const Run *run, const Scheme *scheme);
/* `progress` needs only its arena, and may come from an earlier call. It ends with both bounds NONE
 * if the family has no representation of any size. May reorder the words. */
Status narrow(Task task, Goal goal, Progress *progress);

#endif
