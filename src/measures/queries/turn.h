/* One turn of the query game: the learner's choice of a query, given what is known of the answers.
 * An answer is an example; it is won if the targets that have it are won with one query fewer. */
#ifndef DIMSAT_MEASURES_QUERIES_TURN_H
#define DIMSAT_MEASURES_QUERIES_TURN_H

#include "measures/queries/game.h"
#include "measures/queries/position.h"

typedef struct {
  Board board;
  Queries queries;
  bool any_hypothesis; /* the hypotheses are all labellings, so no list of them is used */
} Rules;

/* The answers are numbered from the one that leaves most targets to the one that leaves fewest:
 * first the common label of each split, and then the others in reverse. */
typedef struct {
  Position position;
  size_t budget;
  Chunks consistent; /* the hypotheses that have the agreed examples; any other wastes a query */
  VECTOR(uint8_t) outcomes; /* by answer */

  size_t asked;   /* the answer whose outcome is wanted */
  size_t untried; /* the splits not yet ruled out for a membership query */
  size_t cursor;  /* the answers dealt with for an equivalence query, or NONE to start again */
  Chunks hopeful; /* the hypotheses that none of those answers defeats */
  size_t point;   /* the membership query that wins, or the obstacle; else NONE */
} Turn;

INLINE size_t turn_answers(const Turn *turn) { return 2 * turn->position.splits.count; }
INLINE Example turn_example(const Turn *turn, size_t answer) {
  const Split *splits = turn->position.splits.at;
  size_t mirror = turn_answers(turn) - 1 - answer;
  return answer < mirror ? splits[answer].common : splits[mirror].common ^ 1;
}

/* Starts the turn, once its position, budget and consistent hypotheses are set. */
Status turn_begin(const Rules *rules, Turn *turn);
/* The outcome, if counting decides it. */
Outcome turn_at_a_glance(const Rules *rules, Turn *turn);
/* The outcome, or else OUTCOME_OPEN with the answer that it needs next in `asked`. */
Outcome turn_advance(const Rules *rules, Turn *turn);
void turn_learn(Turn *turn, size_t answer, Outcome outcome);
/* Learns what follows for the other answers from this outcome of `asked`. */
void turn_infer(const Rules *rules, Turn *turn, Outcome outcome);
/* After turn_advance has won by an equivalence query: the hypothesis's index, or with
 * `any_hypothesis` NONE and the hypothesis in `row`. */
size_t turn_hypothesis(const Rules *rules, Turn *turn, Word *row);

#endif
