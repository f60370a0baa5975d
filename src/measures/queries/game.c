/* Depth-first search over turns, for a given budget of queries. The stack is explicit, since a game
 * can last as many turns as there are points.
 *
 * An answer's outcome comes from the cheapest source that has it: the table, counting, or a turn of
 * its own. It is then passed on to the other answers that it decides. Among them are its images
 * under the symmetries that fix all the answers so far: these keep the position, and map a strategy
 * for one answer to a strategy for the other. */
#include "measures/queries/game.h"

#include "base/pace.h"
#include "base/tuning/queries.h"
#include "class/stabiliser_chain.h"
#include "measures/queries/turn.h"

typedef struct {
  GameTurn turn;
  bool has_descended; /* it has needed the outcome of an answer */
  /* From then on: the least example of each orbit under the position's symmetries, or NULL. */
  const Example *orbits;
} GameFrame;

struct Game {
  Arena *arena;
  const Class *cls;
  GameRules rules;
  SparseSpace hypotheses; /* all of them, or none if no list is used */
  StabiliserChain *chain; /* NULL without symmetry */
  VECTOR(GameFrame) frames;
  GameTable *table;
  size_t allowance; /* the positions that may still be searched */
  Pace pace;
  Word *key; /* room for a sample as one row */
  Word *row; /* room for a hypothesis */
};

Status game_new(Arena *arena, const Class *cls, Queries queries, Game **out) {
  Game *game = NEW(arena, Game, 1);
  if (!game) return DIMSAT_NO_MEMORY;
  *game = (Game){.arena = arena,
                 .cls = cls,
                 .rules = {.queries = queries, .any_hypothesis = class_h_is_everything(cls)},
                 .allowance = NONE,
                 .key = NEW(arena, Word, 2 * cls->words),
                 .row = NEW(arena, Word, cls->words)};
  if (!game->key || !game->row) return DIMSAT_NO_MEMORY;
  TRY(game_table_new(arena, 1, &game->table));
  bool uses_list = (queries & QUERIES_EQ) && !game->rules.any_hypothesis;
  PositionMaker *maker = &game->rules.maker;
  TRY(position_maker_open(arena, uses_list ? &cls->hypotheses : &cls->targets, maker));
  if (uses_list) {
    TRY(sparse_new(arena, &maker->columns, &game->hypotheses));
    sparse_fill(&game->hypotheses, &maker->columns);
  }
  *out = game;
  return DIMSAT_OK;
}

Status game_use_symmetry(Game *game, const Group *group) {
  if (!group->count) return DIMSAT_OK;
  return stabiliser_chain_new(game->arena, group, FIX_EXAMPLES, game->cls->points, &game->chain);
}

void game_allow(Game *game, size_t positions) { game->allowance = positions; }

/* ---- The table */

INLINE bool is_worth_storing(size_t budget) { return budget > GAME_SHORT_BUDGET; }

INLINE Outcome recall(Game *game, const GamePosition *position, size_t budget) {
  if (!is_worth_storing(budget)) return OUTCOME_OPEN;
  return game_table_find(game->table, position_key(&game->rules.maker, position), budget);
}

/* Finds the position after an answer without making it, if the answer settles no other point. */
INLINE Outcome recall_after(Game *game, const GamePosition *position, Example answer,
                            size_t budget) {
  if (!is_worth_storing(budget)) return OUTCOME_OPEN;
  size_t words = game->cls->words;
  bits_copy(game->key, position->agreed.support, 2 * words);
  sample_add(sample_in_row(game->key, words), answer);
  return game_table_find(game->table, game_key(game->key, 2 * words), budget);
}

static Status remember(Game *game, const GameTurn *turn, Outcome outcome) {
  if (!is_worth_storing(turn->budget)) return DIMSAT_OK;
  GameKey key = position_key(&game->rules.maker, &turn->position);
  return game_table_add(game->table, key, turn->budget, outcome);
}

/* ---- Turns */

/* The frames may move. */
static Status make_frame(Game *game, size_t depth) {
  if (depth < game->frames.count) return DIMSAT_OK;
  return PUSH(game->arena, game->frames, (GameFrame){0});
}

static Status spend_on(Game *game, const GameTurn *turn) {
  size_t words = turn->position.targets.count + turn->consistent.count;
  size_t passes = turn_answers(turn) + GAME_PASSES_PER_TURN;
  return pace_spend(&game->pace, game->arena->run, passes * words + game->cls->words);
}

/* Starts from the parent's hypotheses, or at the root from all, and keeps those that have the newly
 * agreed examples. The position's own targets are always among them. */
static Status find_consistent(Game *game, const GameTurn *parent, GameTurn *turn) {
  if (!game->hypotheses.count) return DIMSAT_OK;
  SparseSpace *consistent = &turn->consistent;
  TRY(sparse_copy(game->arena, parent ? &parent->consistent : &game->hypotheses, consistent));
  Sample agreed = turn->position.agreed;
  for (size_t w = 0; w < game->cls->words; w++) {
    Word earlier = parent ? parent->position.agreed.support[w] : 0;
    for (Word rest = agreed.support[w] & ~earlier; rest; rest &= rest - 1) {
      Example example = sample_example(agreed, w * WORD_BITS + word_first(rest));
      sparse_keep(consistent, &game->rules.maker.columns, example, consistent);
    }
  }
  ASSERT_HOT(consistent->count);
  return DIMSAT_OK;
}

/* The frame's position is set already. `parent` is NULL at the root. */
static Status begin_frame(Game *game, const GameTurn *parent, size_t budget, GameFrame *frame) {
  GameTurn *turn = &frame->turn;
  frame->has_descended = false;
  turn->budget = budget;
  TRY(find_consistent(game, parent, turn));
  TRY(spend_on(game, turn));
  return turn_begin(&game->rules, turn);
}

static GameTurn *root_turn(Game *game) { return &game->frames.at[0].turn; }

static Status begin_root(Game *game, const Word *space, size_t budget) {
  TRY(make_frame(game, 0));
  size_t words = words_for(game->cls->targets.count);
  TRY(position_of_space(&game->rules.maker, space, words, &root_turn(game)->position));
  return begin_frame(game, NULL, budget, &game->frames.at[0]);
}

/* Symmetry starts at the whole class, and ends for good where the positions get small. */
static bool may_use_symmetry(const Game *game, size_t depth) {
  size_t size = game->frames.at[depth].turn.position.size;
  if (depth == 0) return game->chain && size == game->cls->targets.count;
  return game->frames.at[depth - 1].orbits && size >= GAME_FEWEST_TARGETS_FOR_SYMMETRY;
}

static Status find_orbits(Game *game, size_t depth) {
  GameFrame *frame = &game->frames.at[depth];
  frame->orbits = NULL;
  if (!may_use_symmetry(game, depth)) return DIMSAT_OK;
  if (depth > 0) {
    const GameTurn *parent = &game->frames.at[depth - 1].turn;
    stabiliser_chain_decide(game->chain, depth - 1, turn_example(parent, parent->wanted));
  }
  return stabiliser_chain_orbits(game->chain, depth, &frame->orbits);
}

/* Gives the outcome of the answer that the frame wants, if it is at hand. If not, the outcome is
 * open, and the next frame has begun the turn after that answer. */
static Status descend(Game *game, size_t depth, Outcome *outcome) {
  if (!game->frames.at[depth].has_descended) {
    TRY(find_orbits(game, depth));
    game->frames.at[depth].has_descended = true;
  }
  TRY(make_frame(game, depth + 1));
  const GameTurn *parent = &game->frames.at[depth].turn;
  GameFrame *frame = &game->frames.at[depth + 1];
  GamePosition *position = &frame->turn.position;
  Example answer = turn_example(parent, parent->wanted);
  size_t budget = parent->budget - 1;
  TRY(spend_on(game, parent));

  *outcome = recall_after(game, &parent->position, answer, budget);
  if (*outcome != OUTCOME_OPEN) return DIMSAT_OK;

  TRY(position_after(&game->rules.maker, &parent->position, answer, position));
  size_t settled_points = parent->position.splits.count - position->splits.count;
  if (settled_points > 1) *outcome = recall(game, position, budget);
  if (*outcome != OUTCOME_OPEN) return DIMSAT_OK;

  TRY(begin_frame(game, parent, budget, frame));
  *outcome = turn_outcome_by_counting(&game->rules, &frame->turn);
  return DIMSAT_OK;
}

/* Tells the frame the outcome of the answer that it wants, and what follows from that. */
static void pass_up(const GameRules *rules, GameFrame *frame, Outcome outcome) {
  GameTurn *turn = &frame->turn;
  turn_learn(turn, turn->wanted, outcome);
  bool answers_are_long = turn->budget - 1 > GAME_SHORT_BUDGET;
  if (answers_are_long || turn_answers(turn) > GAME_MANY_ANSWERS) turn_infer(rules, turn, outcome);
  if (!frame->orbits) return;
  Example orbit = frame->orbits[turn_example(turn, turn->wanted)];
  for (size_t answer = 0; answer < turn_answers(turn); answer++)
    if (frame->orbits[turn_example(turn, answer)] == orbit) turn_learn(turn, answer, outcome);
}

/* Plays the root's turn to its end, so that it holds a move, unless the allowance ends first. */
static Status play(Game *game, Outcome *outcome) {
  size_t depth = 0;
  for (;;) {
    GameTurn *turn = &game->frames.at[depth].turn;
    *outcome = turn_advance(&game->rules, turn);
    if (*outcome != OUTCOME_OPEN) {
      TRY(remember(game, turn, *outcome));
      if (depth == 0) return DIMSAT_OK;
      depth--;
    } else {
      if (!game->allowance) return DIMSAT_OK;
      game->allowance--;
      TRY(descend(game, depth, outcome));
    }
    if (*outcome == OUTCOME_OPEN)
      depth++;
    else
      pass_up(&game->rules, &game->frames.at[depth], *outcome);
  }
}

/* ---- Questions */

Status game_within(Game *game, const Word *space, size_t budget, Outcome *outcome) {
  TRY(begin_root(game, space, budget));
  GameTurn *turn = root_turn(game);
  *outcome = turn_outcome_by_counting(&game->rules, turn);
  if (*outcome == OUTCOME_OPEN) *outcome = recall(game, &turn->position, budget);
  return *outcome == OUTCOME_OPEN ? play(game, outcome) : DIMSAT_OK;
}

size_t game_next_budget(size_t lower, size_t upper) {
  return lower + MIN(lower / GAME_CLIMB_DIVISOR, (upper - lower) / 2);
}

Status game_value(Game *game, const Word *space, size_t *value) {
  size_t lower = 0;
  size_t upper = game->cls->points + 1; /* a query for each point, and the "yes" */
  game_allow(game, NONE);
  while (lower < upper) {
    size_t budget = game_next_budget(lower, upper);
    Outcome outcome;
    TRY(game_within(game, space, budget, &outcome));
    if (outcome == OUTCOME_WON)
      upper = budget;
    else
      lower = budget + 1;
  }
  *value = upper;
  return DIMSAT_OK;
}

/* Plays a position whose outcome is known, with no short cut at the root, to get its move. */
static Status replay(Game *game, const Word *space, size_t budget, Outcome expected,
                     Outcome *outcome) {
  TRY(begin_root(game, space, budget));
  TRY(play(game, outcome));
  if (*outcome == OUTCOME_OPEN || *outcome == expected) return DIMSAT_OK;
  return run_fail(game->arena->run, DIMSAT_BUG,
                  "internal error: the query game has no move for this budget");
}

/* After the root's turn has won by an equivalence query. */
static void choose_hypothesis(Game *game, Move *move) {
  const Rows *hypotheses = &game->cls->hypotheses;
  if (game->rules.any_hypothesis) {
    turn_free_hypothesis(&game->rules, root_turn(game), game->row);
    Word *all_points = game->key;
    bits_fill(all_points, hypotheses->width);
    move->hypothesis = rows_fit(hypotheses, (Sample){all_points, game->row});
    move->row = game->row;
  } else {
    move->hypothesis = turn_listed_hypothesis(&game->rules, root_turn(game));
    move->row = rows_at(hypotheses, move->hypothesis);
  }
}

Status game_move(Game *game, const Word *space, size_t budget, Move *move) {
  Outcome outcome;
  TRY(replay(game, space, budget, OUTCOME_WON, &outcome));
  *move = (Move){.point = root_turn(game)->point, .hypothesis = NONE};
  if (outcome == OUTCOME_WON && move->point == NONE) choose_hypothesis(game, move);
  return DIMSAT_OK;
}

Status game_obstacle(Game *game, const Word *space, size_t budget, size_t *point) {
  assert(game->rules.queries == QUERIES_EQ && game->rules.any_hypothesis);
  Outcome outcome;
  game_allow(game, NONE);
  TRY(replay(game, space, budget, OUTCOME_LOST, &outcome));
  *point = root_turn(game)->point;
  return DIMSAT_OK;
}
