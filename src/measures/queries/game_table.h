/* The budgets that are known to win and to lose positions of a query game. A larger budget wins
 * whatever a smaller one does, so two numbers say all that is known of a position.
 *
 * A key is a sample stored as one row, and stands for the targets that fit it. The table may forget
 * at any time. */
#ifndef DIMSAT_MEASURES_QUERIES_GAME_TABLE_H
#define DIMSAT_MEASURES_QUERIES_GAME_TABLE_H

#include "base/tuning/queries.h"
#include "measures/queries/game.h"

typedef struct {
  uint32_t most_lost, least_won;
} KnownBudgets;

typedef struct {
  Arena *arena;
  RowSet keys;
  VECTOR(KnownBudgets) known; /* by key */
  size_t most_keys;
} GameTable;

/* An empty table for samples of `words` words. */
GameTable game_table_empty(Arena *arena, size_t words);

/* Whether positions with this budget are worth storing and looking up. */
INLINE bool game_table_holds(size_t budget) { return budget > GAME_SHORT_BUDGET; }
Outcome game_table_find(const GameTable *table, const Word *key, size_t budget);
Status game_table_add(GameTable *table, const Word *key, size_t budget, Outcome outcome);

#endif
