/* A strategy is a learner unfolded into a graph, as far as anyone has walked it. A state stands for
 * a version space and a plan. Those are all that a learner sees, so runs that come to the same
 * state share what follows.
 *
 * A run is a series of steps from STATE_START. A strategy may spend its first steps on random
 * examples. Converted as in Theorem 10, it collects them through equivalence queries instead, in
 * rounds: round i takes i counterexamples to the empty concept and the rest to the total concept,
 * and then runs the learner afresh. The theorem also shuffles the examples, which matters to no
 * Learner. */
#ifndef DIMSAT_LEARN_STRATEGY_H
#define DIMSAT_LEARN_STRATEGY_H

#include "learn/learners/learner.h"

typedef uint32_t StrategyState;
enum { STATE_START };

/* What the learner does in a state. */
typedef struct {
  Query query;
  Word *plan; /* the new one, as a sample in a row; NULL until the learner has been asked */
} StrategyMove;

/* The state that follows each state and answer. */
typedef struct {
  RowSet starts;
  VECTOR(StrategyState) ends; /* by index in `starts` */
} StrategyEdges;

typedef struct {
  LearningContext *context;
  const Learner *learner;
  size_t examples;
  size_t round_steps; /* if converted: the steps of a round, examples included; else 0 */

  /* The rest is private. */
  void *learner_state;
  RowSet states;              /* two samples in each row: the known labels, and the plan */
  VECTOR(StrategyMove) moves; /* by state */
  StrategyEdges after_query;
  StrategyEdges after_example; /* these leave the plan as it was */
  VotingSpace space;
  StrategyState loaded; /* whose version space that is */
  Rows constants;       /* the empty and the total concept */
  Word *draft;          /* room for a row of `states` */
} Strategy;

Status strategy_open(LearningContext *context, const Learner *learner, size_t examples,
                     Strategy *out);
/* Refuses a learner that may not ask the empty and the total concept. */
Status strategy_check_convertible(const Strategy *strategy);
/* Gives the learner this many queries a round. Returns the queries of all the rounds, (P + 1)(P +
 * q) for P examples. */
size_t strategy_convert(Strategy *strategy, size_t queries);

/* The query's hypothesis lives as long as the context. */
Status strategy_ask(Strategy *strategy, size_t step, StrategyState state, Query *out);
/* The state after an answer to that query, other than "yes". Following an edge for the second time
 * cannot fail, even after the run has stopped. */
Status strategy_next(Strategy *strategy, size_t step, StrategyState state, Example answer,
                     StrategyState *out);
/* Good until the next call on the strategy. */
const VotingSpace *strategy_space(Strategy *strategy, StrategyState state);

#endif
