/* Methods that close in on the size of the words, a turn at a time. Turns are counted in steps, so
 * what is found does not depend on the clock. */
#ifndef DIMSAT_FITTING_METHOD_H
#define DIMSAT_FITTING_METHOD_H

#include "fitting/scheme.h"

/* A representation is wanted whose size is below `upper`, and need not be below `lower`. */
typedef struct {
  size_t lower, upper;
  bool found; /* `form` is one */
  Form *form;
  Arena *arena;                 /* for the form */
  size_t steps, end, next_poll; /* a step takes about ten nanoseconds */
} Turn;

/* An exact method asks about the size `lower`, and is the only one to raise it. It is not called
 * again after a find. A heuristic only finds. */
struct Method {
  /* The method may reorder the words now, but not later. No size above the limit is asked for. */
  Status (*open)(Arena *arena, Task task, void **out);
  /* Returns at the latest on a find, a new lower bound or the end of the turn. */
  Status (*advance)(void *search, Turn *turn);
};

extern const Method SAT_SEARCH, DNF_SEARCH, TREE_SEARCH, DFA_SEARCH;
extern const Method REGROUPING, ANNEALING;

/* The `greedy` of automata. */
Status merge_states(Arena *scratch, Task task, Arena *arena, Form *out);

static inline bool turn_over(const Turn *turn) { return turn->steps >= turn->end; }

static inline Status turn_poll(Turn *turn) {
  enum { POLL_STEPS = 1 << 16 };
  if (turn->steps < turn->next_poll) return DIMSAT_OK;
  turn->next_poll = turn->steps + POLL_STEPS;
  return run_poll(turn->arena->run);
}

#endif
