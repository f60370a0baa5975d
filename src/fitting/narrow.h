/* Narrows the bounds on the size of labelled words. The greedy method gives the first upper bound.
 * Then the exact method, which raises the lower bound, takes turns with the heuristic. */
#ifndef DIMSAT_FITTING_NARROW_H
#define DIMSAT_FITTING_NARROW_H

#include "fitting/task.h"

typedef struct {
  Arena *arena; /* in which the representations grow */
  size_t lower; /* no representation is smaller, or else the goal does not care */
  size_t upper; /* the size of `best` if one was found, and otherwise over the limit */
  bool found;   /* `best` agrees with the words */
  Representation best, draft;
} FittingProgress;

typedef enum {
  /* Go on until the bounds meet. */
  FIND_SMALLEST,
  /* The same for FITTING_BRIEF_STEPS of the exact method, and no longer. */
  FIND_SMALLEST_BRIEFLY,
  /* Any within the limit will do. The smaller sizes come first, since slack can slow a search. */
  FIND_ANY,
  /* The same without the smaller sizes, for many easy tasks in a row. */
  FIND_ANY_AT_LIMIT,
} FittingGoal;

/* Whether the exact method for the task is SAT. */
bool fitting_uses_sat(const Run *run, FittingTask task);
/* `progress` needs only its arena, and may come from an earlier call. It ends with both bounds NONE
 * if the family has no representation of any size. May reorder the words. */
Status fitting_narrow(FittingTask task, FittingGoal goal, FittingProgress *progress);

#endif
