/* The game of a self-directed learner, who picks a point, predicts its label and is told it. Its
 * budget is for mistakes. A version space V is won within k if it has one target, or if for some
 * example e at a split, V_e is won within k - 1 and the rest of V within k: the learner then
 * predicts the opposite of e. Call such a V_e cheap.
 *
 * A part of a won space is won. So any cheap side may be discarded without changing the outcome,
 * and no choice is ever undone. What is left at the end is one target or a core: a space with no
 * cheap side, which is lost. */
#ifndef DIMSAT_MEASURES_QUERIES_PREDICTIONS_H
#define DIMSAT_MEASURES_QUERIES_PREDICTIONS_H

#include "base/pace.h"
#include "class/stabiliser_chain.h"
#include "measures/queries/game_table.h"
#include "measures/queries/position.h"

typedef struct {
  PositionMaker maker;
  GamePosition *positions; /* by budget: the one that is being played with it */
  GameTable *table;
  StabiliserChain *chain;
  size_t allowance; /* the positions that may still be searched; NONE at first */
  Pace pace;
} PredictionGame;

/* For budgets up to `most`. The group, which may be NULL, keeps the targets. */
Status predictions_open(Arena *arena, const Rows *targets, const Group *group, size_t most,
                        PredictionGame *game);

/* Whether so few targets are won by predicting with the majority, where a mistake halves them. */
INLINE bool predictions_win_by_halving(size_t size, size_t budget) {
  return size >> MIN(budget, WORD_BITS - 1) < 2;
}

/* These two are about positions[budget], and overwrite the positions of smaller budgets. The
 * outcome is open if the allowance ends first. */

/* Discards cheap sides. If the position is lost, its core is left. `symmetric` says that the group
 * keeps it. */
Status predictions_play(PredictionGame *game, size_t budget, bool symmetric, Outcome *outcome);
/* An example whose side is cheap, or else NO_EXAMPLE. */
Status predictions_find_cheap(PredictionGame *game, size_t budget, Example *cheap);

#endif
