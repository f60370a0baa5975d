/* The strategy behind lc_eq, lc_mq or lc_eqmq, whichever the classroom's model says. */
#include "learn/learner.h"
#include "measures/queries/game.h"

typedef struct {
  const Classroom *room;
  Game *game;
} Optimal;

static Status open_optimal(Classroom *room, void **self) {
  static const Queries QUERIES[] = {
      [MODEL_EQ] = QUERIES_EQ, [MODEL_MQ] = QUERIES_MQ, [MODEL_EQMQ] = QUERIES_EQMQ};
  Optimal *optimal = *self = NEW(room->arena, Optimal, 1);
  if (!optimal) return DIMSAT_NO_MEMORY;
  optimal->room = room;
  return game_new(room->arena, room->cls, QUERIES[room->model], &optimal->game);
}

static Status ask_optimal(void *self, const Space *space, Sample plan, Query *query) {
  const Optimal *optimal = self;
  size_t value;
  Move move;
  (void)plan;
  TRY(game_value(optimal->game, space->members, &value));
  if (!value) {
    query->kind = QUERY_NONE;
    return DIMSAT_OK;
  }
  TRY(game_move(optimal->game, space->members, value, &move));
  query->point = move.point;
  if (move.row)
    bits_copy(query->row, move.row, optimal->room->cls->words);
  else
    query->kind = QUERY_MEMBERSHIP;
  return DIMSAT_OK;
}

const Learner OPTIMAL = {"optimal", MODEL_EQ, false, open_optimal, ask_optimal};
