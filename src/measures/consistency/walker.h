/* One thread's depth-first walk over growing samples. A node branches on an open example: first
 * the samples with it, one level down, and then the same level again with it closed. Which example,
 * and what else may be closed, is up to the rules of the measure. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_WALKER_H
#define DIMSAT_MEASURES_CONSISTENCY_WALKER_H

#include "measures/consistency/dominance.h"
#include "measures/consistency/quest.h"
#include "search/row_filter.h"

/* A cube is the way from the root to a node, and stands for all that lies below it. */
typedef struct {
  Example example;
  bool taken; /* or else closed */
} Turn;
typedef VECTOR(Turn) Cube;

typedef struct {
  Open open;
  Word *support;  /* of the sample at this level */
  Example branch; /* that leads to the next level */
  bool fresh;     /* the rules have not seen this level yet */
  bool last;      /* the walk will not return here after `branch` */
  /* Where the rules keep this level's lists. A level takes over from one that is not needed again,
   * so that a long chain of forced steps needs no more memory than one. The root alone has slot 0.
   */
  size_t slot;
  size_t turns; /* the length of the way to `branch` */
} Level;

typedef struct Walker Walker;
typedef struct {
  /* Sets up `walker->state`. */
  Status (*start)(Walker *walker);
  /* Works on the current level, and sets its `branch`: NO_EXAMPLE if nothing is left to find. */
  Status (*step)(Walker *walker, Level *level);
  void *shared; /* among the threads */
} Rules;

struct Walker {
  Arena arena;
  Quest *quest;
  const Rules *rules;
  void *state;
  size_t words, depth;
  Sample sample;
  VECTOR(Level) levels;
  Cube way;
  Dominance *dominance; /* NULL without symmetry */
  uint64_t work;        /* roughly nanoseconds, but the same on every run */
  uint64_t next_poll;
};

/* Closing `walker->arena` frees it, also after a failure. */
Status walker_open(Run *run, Quest *quest, const Rules *rules, Walker *walker);
/* Goes to a cube's node. `alive` says whether there is anything to walk. */
Status walker_enter(Walker *walker, const Turn *turns, size_t count, bool *alive);
/* Moves on by one node. */
Status walker_advance(Walker *walker, bool *alive);
/* Leaves the current level unexplored, as someone else's. */
Status walker_skip(Walker *walker, bool *alive);
/* Hands over the largest part of the work that is left, if any: `cube` is empty otherwise. */
Status walker_give(Walker *walker, Arena *arena, Cube *cube);

/* For the rules: adds an example that every sample below this level has. */
Status walker_force(Walker *walker, Example example);
/* For the rules: filter_rows, counted as work. */
INLINE size_t walker_filter(Walker *walker, RowFilter *filter, const ColumnMajor *from,
                            size_t begin, size_t end, ColumnMajor *to) {
  walker->work += 16 + (end - begin) * filter->words / 4;
  return filter_rows(filter, from, begin, end, to);
}

#endif
