/* Methods that close in on the size of the words, a turn at a time. Turns are counted in steps, so
 * what is found does not depend on the clock. */
#ifndef DIMSAT_FITTING_METHOD_H
#define DIMSAT_FITTING_METHOD_H

#include "base/pace.h"
#include "base/tuning/fitting.h"
#include "fitting/task.h"

typedef struct {
  /* A representation is wanted whose size is below `upper`. None is below `lower`. */
  size_t lower, upper;
  Representation *draft; /* the method's to overwrite */
  bool found;            /* the draft is such a representation */
  Arena *arena;          /* in which the draft grows */
  Pace pace;             /* its work counts steps, of about ten nanoseconds */
  size_t end;            /* the work at which the turn is over */
} FittingTurn;

/* An exact method asks about the size `lower`, and is the only one to raise it. It is not called
 * again after a find. A heuristic only finds. */
struct FittingMethod {
  /* The method may reorder the words. No size above the limit is asked for. */
  Status (*open)(Arena *arena, FittingTask task, void **state);
  /* Returns at the latest on a find, a new lower bound or the end of the turn. */
  Status (*advance)(void *state, FittingTurn *turn);
};

extern const FittingMethod SAT_SEARCH, DNF_SEARCH, TREE_SEARCH, DFA_SEARCH;
extern const FittingMethod DNF_REGROUPING, AUTOMATON_ANNEALING;

static inline bool turn_over(const FittingTurn *turn) { return turn->pace.work >= turn->end; }

/* Counts steps, and polls the run if that is due. */
static inline Status turn_spend(FittingTurn *turn, size_t steps) {
  return pace_spend(&turn->pace, turn->arena->run, steps);
}

#endif
