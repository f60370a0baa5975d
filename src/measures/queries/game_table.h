/* The budgets that are known to win and to lose positions of a game. A larger budget wins whatever
 * a smaller one does, so two numbers say all that is known of a position.
 *
 * Keys are compared whole, so a collision of hashes changes nothing. The table may forget at any
 * time. */
#ifndef DIMSAT_MEASURES_QUERIES_GAME_TABLE_H
#define DIMSAT_MEASURES_QUERIES_GAME_TABLE_H

#include "base/arena.h"
#include "base/bits.h"

/* For the learner. */
typedef enum { OUTCOME_OPEN, OUTCOME_WON, OUTCOME_LOST } Outcome;

/* Any words that identify a position. */
typedef struct {
  const Word *words;
  size_t length;
  Word hash;
} GameKey;

INLINE GameKey game_key(const Word *words, size_t length) {
  return (GameKey){.words = words, .length = length, .hash = bits_hash(words, length)};
}

typedef struct GameTable GameTable;

/* An empty table, which this many threads may use at once. */
Status game_table_new(Arena *arena, size_t threads, GameTable **out);

Outcome game_table_find(GameTable *table, GameKey key, size_t budget);
Status game_table_add(GameTable *table, GameKey key, size_t budget, Outcome outcome);

#endif
