/* The query game between the best learner and the worst teacher. A position is a version space: a
 * non-empty bit set over the targets. With equivalence queries the game ends with a "yes", which
 * counts. With membership queries alone it ends when one target is left.
 *
 * A game remembers the positions that it has solved, and belongs to one thread. */
#ifndef DIMSAT_SEARCH_GAME_H
#define DIMSAT_SEARCH_GAME_H

#include "class/class.h"

typedef struct Game Game;
typedef enum { QUERIES_MQ = 1, QUERIES_EQ = 2, QUERIES_EQMQ = 3 } Queries;

typedef struct {
  size_t point;      /* of a membership query; NONE for an equivalence query */
  size_t hypothesis; /* its index; NONE if H is `all` and the row is not listed */
  const Word *row;   /* of an equivalence query, else NULL; valid until the game's next call */
} Move;

/* Lives as long as the arena, and stops with its run. The class's rows must outlive it. */
Status game_new(Arena *arena, const Class *cls, Queries queries, Game **out);

/* Whether some learner always ends the game within `budget` queries. */
Status game_within(Game *game, const Word *space, size_t budget, bool *wins);
/* The least such budget. */
Status game_value(Game *game, const Word *space, size_t *value);
/* A first query of such a learner. `budget` must be positive and at least the value, and with
 * membership queries alone the space must hold two targets. */
Status game_move(Game *game, const Word *space, size_t budget, Move *move);

#endif
