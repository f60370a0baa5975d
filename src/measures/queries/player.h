/* One thread's search of the query game. Players share what they have solved, and all start from
 * the same root. One that finds another at work on an answer leaves it for last, so they spread out
 * over the tree with no plan and no messages (Weill's ABDADA). */
#ifndef DIMSAT_MEASURES_QUERIES_PLAYER_H
#define DIMSAT_MEASURES_QUERIES_PLAYER_H

#include "measures/queries/turn.h"

/* What the players of one game share. */
typedef struct {
  const Class *cls;
  Queries queries;
  bool any_hypothesis;
  Rows columns;     /* of the hypotheses if they are used, and else of the targets */
  GameTable *table; /* by the sample on which a position agrees */

  /* These are NULL until the game is known to be long. */
  const Group *group;
  size_t *order; /* see PositionMaker */
  GameTable *shapes;
  /* With several threads: GAME_BUSY_SLOTS hashes of turns that are being played. Only a hint. */
  _Atomic Word *busy;
  atomic_bool is_over; /* some player has stopped, so all should */
} GameBoard;

typedef struct GamePlayer GamePlayer;

/* The board must not change while the player is used. */
Status player_new(Arena *arena, GameBoard *board, GamePlayer **out);

/* Starts the turn at the root, and gives its outcome if that needs no search. */
Status player_begin(GamePlayer *player, const Word *space, size_t budget, Outcome *outcome);
/* Plays it to its end, so that it holds a move. The outcome is open if the allowance of positions,
 * which it counts down, ends first, or if another player does. */
Status player_play(GamePlayer *player, size_t *allowance, Outcome *outcome);
GameTurn *player_root(GamePlayer *player);
const GameRules *player_rules(const GamePlayer *player);

#endif
