/* A depth-first search over growing samples, for any measure that is a maximum over samples.
 *
 * A node branches on an open example: first come the samples with it, one level down, and then the
 * same level again with it closed. The two branches part the samples below the node, so each is
 * reached once. Which example, and what else may be closed, is up to the problem's rules; symmetry
 * is broken here, by dominance.
 *
 * The stack is explicit. So a search can be paused after any node and continued, and a part of it
 * can be named by a cube and handed to another thread or machine. */
#ifndef DIMSAT_SEARCH_SEARCH_STATE_H
#define DIMSAT_SEARCH_SEARCH_STATE_H

#include "base/pace.h"
#include "search/branching.h"
#include "search/cube.h"
#include "search/dominance.h"

typedef struct {
  Open open;
  Branch branch; /* that leads to the next level */
  bool fresh;    /* the rules have not seen this level yet */
  /* Where the rules keep their lists for this level. It takes over the slot of a level that is not
   * returned to, so that a long chain of forced steps needs no more memory than one. The root alone
   * has slot 0. */
  size_t slot;

  /* For the return to this level. */
  Word *support;      /* of its sample */
  size_t path_length; /* up to `branch` */
} SearchLevel;

typedef struct SearchState SearchState;

/* What shapes the tree. The rules may close an example only if no sample below the level that has
 * it is still wanted. */
typedef struct {
  /* Sets up `state->own`. */
  Status (*start)(SearchState *state);
  /* Works on the current level and sets its `branch`, or leaves NO_BRANCH there if nothing is left
   * to find below. The level above, if any, is `level[-1]`. */
  Status (*step)(SearchState *state, SearchLevel *level);
  void *shared; /* among the threads */
} SearchRules;

/* What all threads share. */
typedef struct {
  size_t points;
  SearchRules rules;
  const Group *group; /* maps wanted samples to wanted samples; or NULL */
  bool use_images;    /* as for dominance_new */
  /* Whether the search is to end, because what was found here or elsewhere is enough. */
  bool (*is_over)(const void *context);
  const void *context;
} SearchProblem;

/* One thread's walk. */
struct SearchState {
  Arena arena;
  const SearchProblem *problem;
  void *own; /* the rules' */
  size_t words;
  Pace pace; /* its work is the same on every run with one thread */

  size_t nodes;

  bool alive;   /* some of the cube that was entered is left */
  bool over;    /* what `is_over` last said */
  size_t depth; /* the branches taken */
  Sample sample;
  VECTOR(SearchLevel) levels;
  Cube path;            /* to the current node */
  Dominance *dominance; /* NULL without symmetry */
};

/* The state must be closed, also after a failure. */
Status search_open(Run *run, const SearchProblem *problem, SearchState *state);
void search_close(SearchState *state);

/* Drops whatever was left, and goes to a cube's node. */
Status search_enter(SearchState *state, Cube cube);
/* Goes on until the state is no longer alive, or its work reaches the limit. */
Status search_continue(SearchState *state, size_t work_limit);

/* These need a state that is alive. */

/* Moves on by one node. */
Status search_advance(SearchState *state);
/* Leaves the current level unexplored, as someone else's. */
Status search_skip(SearchState *state);
/* Gives up the shallowest branch that is left, which tends to be the largest, as a cube. If there
 * is none, the cube has no steps. */
Status search_hand_over(SearchState *state, Arena *arena, Cube *cube);

/* For the rules: adds an example that every wanted sample below this level has. */
Status search_force(SearchState *state, Example example);

#endif
