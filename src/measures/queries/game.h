/* The query game between the best learner and the worst teacher. A position is a version space: the
 * targets that agree with some sample, as a non-empty bit set. With equivalence queries the game
 * ends with a "yes", which counts. With membership queries alone it ends when one target is left.
 *
 * A game remembers the positions that it has solved, and is called from one thread. */
#ifndef DIMSAT_MEASURES_QUERIES_GAME_H
#define DIMSAT_MEASURES_QUERIES_GAME_H

#include "class/class.h"
#include "class/group.h"
#include "measures/queries/game_table.h"

typedef struct Game Game;

/* The kinds of query that the learner may ask, as a set. */
typedef enum {
  QUERIES_PREDICTIONS = 0, /* neither kind: for the trees of the game in predictions.h */
  QUERIES_MQ = 1,
  QUERIES_EQ = 2,
  QUERIES_EQMQ = QUERIES_MQ | QUERIES_EQ
} Queries;

typedef struct {
  size_t point;      /* of a membership query; NONE for an equivalence query */
  size_t hypothesis; /* its index; NONE if H is `all` and the row is not listed */
  const Word *row;   /* of an equivalence query, else NULL; valid until the game's next call */
} Move;

/* Lives as long as the arena, and stops with its run. The class's rows must outlive it. */
Status game_new(Arena *arena, const Class *cls, Queries queries, Game **out);

/* Turns on what only pays in a long search: symmetry, the shortcuts and all of the run's threads.
 * The group, which may be NULL, must keep the targets, and the hypotheses if they are used, and
 * must outlive the game. If this fails the game cannot be used again. */
Status game_prepare_long(Game *game, const Group *group);

/* From now on the calls below search only this many more positions on each thread, and then give
 * up. A game starts with NONE, for no limit. */
void game_allow(Game *game, size_t positions);

/* Whether some learner always ends the game within `budget` queries. If it gives up the outcome is
 * open, and a later call goes on from about there. */
Status game_within(Game *game, const Word *space, size_t budget, Outcome *outcome);
/* The least such budget. It lifts the limit. */
Status game_value(Game *game, const Word *space, size_t *value);
/* The budget to try next when the value is from `lower` to `upper`. */
size_t game_next_budget(size_t lower, size_t upper);
/* A first query of such a learner. `budget` must be positive and at least the value, and with
 * membership queries alone the space must hold two targets. If it gives up, the move has neither a
 * point nor a row. */
Status game_move(Game *game, const Word *space, size_t budget, Move *move);
/* For equivalence queries with every hypothesis allowed, and a positive budget under the value: a
 * point whose labels both leave a space that `budget` - 1 queries do not win. It lifts the limit.
 */
Status game_obstacle(Game *game, const Word *space, size_t budget, size_t *point);

#endif
