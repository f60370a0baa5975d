/* The strategy behind lc_eq, lc_mq or lc_eqmq, whichever the context's model says. It plays a best
 * move of the query game, so every answer leaves a version space of a smaller value. */
#include "learn/learners/learner.h"
#include "measures/queries/game.h"

typedef struct {
  const Class *cls;
  Game *game;
} OptimalLearner;

static Status open_optimal(LearningContext *context, void **state) {
  static const Queries QUERIES[] = {
      [MODEL_EQ] = QUERIES_EQ, [MODEL_MQ] = QUERIES_MQ, [MODEL_EQMQ] = QUERIES_EQMQ};
  OptimalLearner *learner = NEW(context->arena, OptimalLearner, 1);
  if (!learner) return DIMSAT_NO_MEMORY;
  learner->cls = context->cls;
  *state = learner;
  return game_new(context->arena, context->cls, QUERIES[context->model], &learner->game);
}

static Status ask_optimal(void *state, const VotingSpace *space, LearnerChoice *choice) {
  const OptimalLearner *learner = state;
  size_t value;
  TRY(game_value(learner->game, space->members, &value));
  if (value == 0) {
    choice->kind = QUERY_NONE;
    return DIMSAT_OK;
  }
  Move move;
  TRY(game_move(learner->game, space->members, value, &move));
  if (move.row) {
    bits_copy(choice->hypothesis, move.row, learner->cls->words);
  } else {
    choice->kind = QUERY_MEMBERSHIP;
    choice->point = move.point;
  }
  return DIMSAT_OK;
}

const Learner OPTIMAL_LEARNER = {.name = "optimal",
                                 .model = MODEL_EQ,
                                 .guarantee = GUARANTEE_OF_MODEL,
                                 .open = open_optimal,
                                 .ask = ask_optimal};
