/* Small sides are the likeliest to be cheap, so a sweep tries them first. Discarding a side shrinks
 * the others, so the splits are counted again before a larger one is searched.
 *
 * Under symmetry a whole orbit of sides is discarded at once, so the group keeps what is left. */
#include "measures/queries/predictions.h"

#include "base/tuning/queries.h"

Status predictions_open(Arena *arena, const Rows *targets, const Group *group, size_t most,
                        PredictionGame *game) {
  *game = (PredictionGame){.positions = NEW(arena, GamePosition, most + 1), .allowance = NONE};
  if (!game->positions) return DIMSAT_NO_MEMORY;
  TRY(game_table_new(arena, 1, &game->table));
  TRY(stabiliser_chain_new(arena, group, FIX_EXAMPLES, most, &game->chain));
  Rows columns;
  TRY(rows_transpose(arena, targets, &columns));
  return position_maker_open(arena, columns, &game->maker);
}

/* Where a position stands in the chain of stabilisers. */
typedef struct {
  size_t depth; /* NONE if no symmetry is used */
  const Example *orbits;
} PredictionSymmetry;

static const PredictionSymmetry NO_PREDICTION_SYMMETRY = {.depth = NONE};

static Status play(PredictionGame *game, size_t budget, size_t depth, Outcome *outcome);

static Outcome outcome_by_size(size_t size, size_t budget) {
  if (predictions_win_by_halving(size, budget)) return OUTCOME_WON;
  return budget ? OUTCOME_OPEN : OUTCOME_LOST;
}

static Status play_or_recall(PredictionGame *game, size_t budget, size_t depth, Outcome *outcome) {
  if (budget <= PREDICTIONS_SHORT_BUDGET) return play(game, budget, depth, outcome);
  GameKey key = position_key(&game->maker, &game->positions[budget]);
  *outcome = game_table_find(game->table, key, budget);
  if (*outcome != OUTCOME_OPEN) return DIMSAT_OK;

  /* Playing changes the position, and with it the key. */
  Arena *arena = game->maker.arena;
  Word *kept = NEW(arena, Word, key.length);
  if (!kept) return DIMSAT_NO_MEMORY;
  bits_copy(kept, key.words, key.length);
  TRY(play(game, budget, depth, outcome));
  if (*outcome != OUTCOME_OPEN)
    TRY(game_table_add(game->table, game_key(kept, key.length), budget, *outcome));
  arena_release(arena, kept);
  return DIMSAT_OK;
}

/* Won if the side is cheap. `size` is its number of targets. */
static Status test_side(PredictionGame *game, size_t budget, PredictionSymmetry symmetry,
                        Example example, size_t size, Outcome *outcome) {
  *outcome = outcome_by_size(size, budget - 1);
  if (*outcome != OUTCOME_OPEN || !game->allowance) return DIMSAT_OK;
  game->allowance--;
  const GamePosition *position = &game->positions[budget];
  TRY(position_after(&game->maker, position, example, &game->positions[budget - 1]));
  size_t depth = NONE;
  bool is_long = budget - 1 > PREDICTIONS_SHORT_BUDGET;
  if (symmetry.orbits && is_long && size >= GAME_FEWEST_TARGETS_FOR_SYMMETRY) {
    stabiliser_chain_decide(game->chain, symmetry.depth, example);
    depth = symmetry.depth + 1;
  }
  return play_or_recall(game, budget - 1, depth, outcome);
}

HOT static size_t count_side(const GamePosition *position, const Rows *columns, Example example) {
  size_t ones = sparse_ones(&position->targets, columns, example_point(example));
  return example_label(example) ? ones : sparse_size(&position->targets) - ones;
}

/* Leaves the splits as they were. */
static void discard_orbit(const Rows *columns, const Example *orbits, Example example,
                          GamePosition *position) {
  SparseSpace *targets = &position->targets;
  sparse_keep(targets, columns, example ^ 1, targets);
  for (size_t answer = 0; orbits && answer < position_answers(position); answer++) {
    Example other = position_example(position, answer);
    if (orbits[other] == example) sparse_keep(targets, columns, other ^ 1, targets);
  }
}

/* Lost if no side is cheap, and won if some have been discarded. */
static Status sweep(PredictionGame *game, size_t budget, PredictionSymmetry symmetry,
                    Outcome *outcome) {
  GamePosition *position = &game->positions[budget];
  const Rows *columns = &game->maker.columns;
  bool has_discarded = false;
  for (size_t answer = position_answers(position); answer-- && position->targets.count;) {
    Example example = position_example(position, answer);
    if (symmetry.orbits && symmetry.orbits[example] != example) continue;
    size_t size =
        has_discarded ? count_side(position, columns, example) : position_kept(position, answer);
    TRY(test_side(game, budget, symmetry, example, size, outcome));
    if (*outcome == OUTCOME_OPEN) return DIMSAT_OK;
    if (*outcome == OUTCOME_LOST && budget > 1 && has_discarded) break;
    if (*outcome == OUTCOME_LOST || !size) continue;
    discard_orbit(columns, symmetry.orbits, example, position);
    has_discarded = true;
  }
  *outcome = has_discarded ? OUTCOME_WON : OUTCOME_LOST;
  return DIMSAT_OK;
}

static Status play(PredictionGame *game, size_t budget, size_t depth, Outcome *outcome) {
  GamePosition *position = &game->positions[budget];
  for (;;) {
    size_t work = position_answers(position) * position->targets.count;
    TRY(pace_spend(&game->pace, game->maker.arena->run, work));
    bool has_few_splits = position->splits.count <= budget;
    *outcome = has_few_splits ? OUTCOME_WON : outcome_by_size(position->size, budget);
    if (*outcome != OUTCOME_OPEN) return DIMSAT_OK;

    PredictionSymmetry symmetry = {.depth = depth};
    if (depth != NONE) TRY(stabiliser_chain_orbits(game->chain, depth, &symmetry.orbits));
    TRY(sweep(game, budget, symmetry, outcome));
    if (*outcome != OUTCOME_WON || !position->targets.count) return DIMSAT_OK;
    position_recount(&game->maker, position);
  }
}

Status predictions_play(PredictionGame *game, size_t budget, bool symmetric, Outcome *outcome) {
  return play(game, budget, symmetric ? 0 : NONE, outcome);
}

Status predictions_find_cheap(PredictionGame *game, size_t budget, Example *cheap) {
  const GamePosition *position = &game->positions[budget];
  Outcome outcome = OUTCOME_LOST;
  for (size_t answer = position_answers(position); budget && outcome == OUTCOME_LOST && answer--;) {
    *cheap = position_example(position, answer);
    size_t size = position_kept(position, answer);
    TRY(test_side(game, budget, NO_PREDICTION_SYMMETRY, *cheap, size, &outcome));
  }
  if (outcome != OUTCOME_WON) *cheap = NO_EXAMPLE;
  return DIMSAT_OK;
}
