/* One turn of the query game: the learner's choice of a query, given what is known of the answers.
 *
 * An answer is an example at a split. It is won if the targets that have it are won with one query
 * fewer. A membership query wins if both answers at its point are won. An equivalence query wins if
 * every answer that contradicts its hypothesis is won. The turn does not search: it says which
 * answer it needs next, and is told the outcome. */
#ifndef DIMSAT_MEASURES_QUERIES_TURN_H
#define DIMSAT_MEASURES_QUERIES_TURN_H

#include "measures/queries/game.h"
#include "measures/queries/position.h"

typedef struct {
  PositionMaker maker;
  Queries queries;
  bool any_hypothesis; /* the hypotheses are all labellings, so no list of them is used */
  bool has_gifts;      /* see GiftState. With one kind of query they were measured not to pay */
} GameRules;

/* Before the learner moves, the teacher may make a gift of an example. If the turn is lost even
 * then, with the same budget, it is lost. That is quicker to show than that every query loses. The
 * gift is the rare label of the most even split, which leaves just under half of the targets. */
typedef enum { GIFT_NONE, GIFT_WANTED, GIFT_LOST } GiftState;

/* Whether answers may be left to other threads. Until one is known they would mostly be a waste. */
typedef enum { PUT_OFF_NOT_YET, PUT_OFF_NONE, PUT_OFF_SOME, PUT_OFF_NO_MORE } PutOffState;

typedef struct {
  GamePosition position;
  size_t budget;
  /* The listed hypotheses that have the agreed examples. Any other has a counterexample that leaves
   * every target, and so wastes a query. Empty if no list is used. */
  SparseSpace consistent;
  VECTOR(uint8_t) outcomes; /* for each answer an Outcome, or a mark that it is put off */
  GiftState gift;
  PutOffState put_off;

  size_t wanted;  /* the answer whose outcome is needed next */
  size_t untried; /* the splits not yet ruled out for a membership query */
  size_t cursor;  /* how far the choice of an equivalence query has come, or NONE to start again */
  SparseSpace hopeful; /* the hypotheses that get only won answers, up to the cursor */
  size_t point;        /* the membership query that wins, or the obstacle; else NONE */
} GameTurn;

INLINE size_t turn_answers(const GameTurn *turn) { return position_answers(&turn->position); }
INLINE size_t turn_opposite(const GameTurn *turn, size_t answer) {
  return position_opposite(&turn->position, answer);
}
INLINE Example turn_example(const GameTurn *turn, size_t answer) {
  return position_example(&turn->position, answer);
}

/* The budget with which `wanted` is to be played. */
INLINE size_t turn_wanted_budget(const GameTurn *turn) {
  return turn->gift == GIFT_WANTED ? turn->budget : turn->budget - 1;
}

/* Starts the turn, once its position, budget and consistent hypotheses are set. */
Status turn_begin(const GameRules *rules, GameTurn *turn);
/* The outcome, if counting decides it. */
Outcome turn_outcome_by_counting(const GameRules *rules, GameTurn *turn);
/* The outcome, or else OUTCOME_OPEN with the answer that it needs next in `wanted`. */
Outcome turn_advance(const GameRules *rules, GameTurn *turn);
void turn_learn(GameTurn *turn, size_t answer, Outcome outcome);
/* Leaves `wanted` until the other answers have been played, if it may. */
bool turn_put_off(GameTurn *turn);
/* Learns what follows for the other answers from this outcome of `wanted`. */
void turn_infer(const GameRules *rules, GameTurn *turn, Outcome outcome);

/* After turn_advance has won by an equivalence query, its hypothesis: the index of a listed one, */
size_t turn_listed_hypothesis(const GameRules *rules, GameTurn *turn);
/* or with `any_hypothesis` the row. */
void turn_free_hypothesis(const GameRules *rules, const GameTurn *turn, Word *row);

#endif
