/* Methods that close in on the size of the words, a turn at a time. Turns are counted in steps, so
 * what is found does not depend on the clock. */
#ifndef DIMSAT_SYMBOLIC_METHOD_H
#define DIMSAT_SYMBOLIC_METHOD_H

#include "symbolic/scheme.h"

/* A representation is wanted whose size is below `upper`. None has a size below `lower`, or else
 * the caller does not care about that. */
typedef struct {
  Arena *arena; /* for the forms */
  size_t lower, upper;
  bool found; /* `best` agrees with the words, and has size `upper` */
  Form best, draft;
  size_t steps, turn_end, next_poll; /* a step takes about ten nanoseconds */
} Progress;

/* An exact method asks about the size `lower`, and is the only one to raise it. A heuristic only
 * lowers `upper`. */
struct Method {
  /* The method may reorder the words now, but not later. No size above the limit is asked for. */
  Status (*open)(Arena *arena, Task task, void **out);
  /* Returns when a bound has moved or the turn is over. */
  Status (*advance)(void *search, Progress *progress);
};

extern const Method SAT_SEARCH, DNF_SEARCH, TREE_SEARCH, DFA_SEARCH;
extern const Method REGROUPING, ANNEALING;

/* The `greedy` of automata. */
Status merge_states(Arena *scratch, Task task, Arena *arena, Form *out);

static inline bool turn_over(const Progress *progress) {
  return progress->steps >= progress->turn_end;
}

static inline Status progress_poll(Progress *progress) {
  enum { POLL_STEPS = 1 << 16 };
  if (progress->steps < progress->next_poll) return DIMSAT_OK;
  progress->next_poll = progress->steps + POLL_STEPS;
  return run_poll(progress->arena->run);
}

/* The draft agrees with the words, and becomes the best. */
static inline void progress_accept(Progress *progress) {
  Form former = progress->best;
  progress->best = progress->draft;
  progress->draft = former;
  progress->upper = progress->best.size;
  progress->found = true;
}

#endif
