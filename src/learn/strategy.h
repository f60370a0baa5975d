/* A strategy is a learner unfolded into a graph, as far as anyone has walked it. A state stands for
 * a version space and a plan, so runs that come to the same one share what follows.
 *
 * A run is a series of steps from STATE_START. A strategy may spend its first steps on random
 * examples. Converted as in Theorem 10, it collects them through equivalence queries instead, in
 * rounds: round i takes i counterexamples to the empty concept and the rest to the total concept,
 * and then runs the learner afresh. The theorem also shuffles the examples, which matters to no
 * Learner. */
#ifndef DIMSAT_LEARN_STRATEGY_H
#define DIMSAT_LEARN_STRATEGY_H

#include "learn/learner.h"

typedef uint32_t State;
enum { STATE_START };

typedef struct {
  Classroom *room;
  const Learner *learner;
  size_t examples;
  size_t round; /* if converted: the steps of a round, examples included; else 0 */

  /* The rest is private. */
  void *self;
  RowSet states;         /* the known labels, and then the plan */
  VECTOR(Query) queries; /* by state; the row, NULL until asked, is followed by the new plan */
  RowSet edges;
  VECTOR(State) ends; /* by edge */
  Space space;
  State loaded;   /* whose version space that is */
  Rows constants; /* the empty and the total concept */
  Word *key;
} Strategy;

Status strategy_open(Classroom *room, const Learner *learner, size_t examples, Strategy *out);
/* Refuses a learner that may not ask the empty and the total concept. */
Status strategy_check_convertible(const Strategy *strategy);
/* Gives the learner this many queries a round. */
static inline void strategy_convert(Strategy *strategy, size_t queries) {
  strategy->round = strategy->examples + queries;
}

/* The query's row lives as long as the classroom. */
Status strategy_ask(Strategy *strategy, size_t step, State state, Query *out);
/* The state after an answer to that query. */
Status strategy_next(Strategy *strategy, size_t step, State state, Example answer, State *out);
/* Good until the next call on the strategy. */
const Space *strategy_space(Strategy *strategy, State state);

#endif
