/* Depth-first search over turns, for a given budget of queries. The stack is explicit, since a game
 * can last as many turns as there are points.
 *
 * An answer's outcome comes from the cheapest source that has it: the table, counting, a shortcut,
 * or a turn of its own. It is then passed on to the other answers that it decides. Among them are
 * its images under the symmetries that fix all the answers so far: these keep the position, and map
 * a strategy for one answer to a strategy for the other. */
#include "measures/queries/player.h"

#include "base/tuning/queries.h"
#include "class/stabiliser_chain.h"
#include "measures/queries/shortcuts.h"

typedef struct {
  GameTurn turn;
  bool has_descended; /* it has needed the outcome of an answer */
  /* From then on: the least example of each orbit under the position's symmetries, or NULL. */
  const Example *orbits;
  bool has_trail; /* the shortcuts were tried, and want to learn the outcome */
  ShortcutTrail trail;
  _Atomic Word *busy_slot; /* that it has marked; or NULL */
} GameFrame;

struct GamePlayer {
  Arena *arena;
  GameBoard *board;
  const Class *cls;
  GameRules rules;
  SparseSpace hypotheses; /* all of them, or none if no list is used */
  StabiliserChain *chain; /* NULL without symmetry */
  Shortcuts *shortcuts;   /* NULL until the game is known to be long */
  VECTOR(GameFrame) frames;
  Pace pace;
  Word *key; /* room for a sample as one row */
};

Status player_new(Arena *arena, GameBoard *board, GamePlayer **out) {
  const Class *cls = board->cls;
  GamePlayer *player = NEW(arena, GamePlayer, 1);
  if (!player) return DIMSAT_NO_MEMORY;
  *player = (GamePlayer){.arena = arena,
                         .board = board,
                         .cls = cls,
                         .rules = {.queries = board->queries,
                                   .any_hypothesis = board->any_hypothesis,
                                   .has_gifts = board->shapes && board->queries == QUERIES_EQMQ},
                         .key = NEW(arena, Word, 2 * cls->words)};
  if (!player->key) return DIMSAT_NO_MEMORY;
  TRY(position_maker_open(arena, board->columns, &player->rules.maker));
  player->rules.maker.order = board->order;
  if ((board->queries & QUERIES_EQ) && !board->any_hypothesis) {
    TRY(sparse_new(arena, &board->columns, &player->hypotheses));
    sparse_fill(&player->hypotheses, &board->columns);
  }
  if (board->group && board->group->count)
    TRY(stabiliser_chain_new(arena, board->group, FIX_EXAMPLES, cls->points, &player->chain));
  if (board->shapes)
    TRY(shortcuts_new(arena, cls, &player->rules, board->shapes, &player->pace,
                      &player->shortcuts));
  *out = player;
  return DIMSAT_OK;
}

GameTurn *player_root(GamePlayer *player) { return &player->frames.at[0].turn; }
const GameRules *player_rules(const GamePlayer *player) { return &player->rules; }

/* ---- The table */

INLINE bool is_worth_storing(size_t budget) { return budget > GAME_SHORT_BUDGET; }

INLINE Outcome recall(GamePlayer *player, const GamePosition *position, size_t budget) {
  if (!is_worth_storing(budget)) return OUTCOME_OPEN;
  GameKey key = position_key(&player->rules.maker, position);
  return game_table_find(player->board->table, key, budget);
}

/* Finds the position after an answer without making it, if the answer settles no other point. */
INLINE Outcome recall_after(GamePlayer *player, const GamePosition *position, Example answer,
                            size_t budget) {
  if (!is_worth_storing(budget)) return OUTCOME_OPEN;
  size_t words = player->cls->words;
  Sample after = sample_in_row(player->key, words);
  sample_copy(after, position->agreed, words);
  sample_add(after, answer);
  return game_table_find(player->board->table, game_key(player->key, 2 * words), budget);
}

static Status remember(GamePlayer *player, const GameTurn *turn, Outcome outcome) {
  if (!is_worth_storing(turn->budget)) return DIMSAT_OK;
  GameKey key = position_key(&player->rules.maker, &turn->position);
  return game_table_add(player->board->table, key, turn->budget, outcome);
}

/* ---- Turns */

/* The frames may move. */
static Status make_frame(GamePlayer *player, size_t depth) {
  if (depth < player->frames.count) return DIMSAT_OK;
  return PUSH(player->arena, player->frames, (GameFrame){0});
}

static Status spend_on(GamePlayer *player, const GameTurn *turn) {
  size_t words = turn->position.targets.count + turn->consistent.count;
  size_t passes = turn_answers(turn) + GAME_PASSES_PER_TURN;
  return pace_spend(&player->pace, player->arena->run, passes * words + player->cls->words);
}

/* Starts from the parent's hypotheses, or at the root from all, and keeps those that have the newly
 * agreed examples. The position's own targets are always among them. */
static Status find_consistent(GamePlayer *player, const GameTurn *parent, GameTurn *turn) {
  if (!player->hypotheses.count) return DIMSAT_OK;
  SparseSpace *consistent = &turn->consistent;
  TRY(sparse_copy(player->arena, parent ? &parent->consistent : &player->hypotheses, consistent));
  Sample agreed = turn->position.agreed;
  for (size_t w = 0; w < player->cls->words; w++) {
    Word earlier = parent ? parent->position.agreed.support[w] : 0;
    for (Word rest = agreed.support[w] & ~earlier; rest; rest &= rest - 1) {
      Example example = sample_example(agreed, w * WORD_BITS + word_first(rest));
      sparse_keep(consistent, &player->rules.maker.columns, example, consistent);
    }
  }
  ASSERT_HOT(consistent->count);
  return DIMSAT_OK;
}

/* The frame's position is set already. `parent` is NULL at the root. */
static Status begin_frame(GamePlayer *player, const GameTurn *parent, size_t budget,
                          GameFrame *frame) {
  GameTurn *turn = &frame->turn;
  frame->has_descended = false;
  frame->has_trail = false;
  frame->busy_slot = NULL;
  turn->budget = budget;
  TRY(find_consistent(player, parent, turn));
  TRY(spend_on(player, turn));
  return turn_begin(&player->rules, turn);
}

static Status end_frame(GamePlayer *player, const GameFrame *frame, Outcome outcome) {
  if (frame->has_trail)
    TRY(shortcuts_learn(player->shortcuts, &frame->turn, &frame->trail, outcome));
  TRY(remember(player, &frame->turn, outcome));
  if (frame->busy_slot) atomic_store_explicit(frame->busy_slot, 0, memory_order_relaxed);
  return DIMSAT_OK;
}

Status player_begin(GamePlayer *player, const Word *space, size_t budget, Outcome *outcome) {
  TRY(make_frame(player, 0));
  GameTurn *turn = player_root(player);
  size_t words = words_for(player->cls->targets.count);
  TRY(position_of_space(&player->rules.maker, space, words, &turn->position));
  TRY(begin_frame(player, NULL, budget, &player->frames.at[0]));
  *outcome = turn_outcome_by_counting(&player->rules, turn);
  if (*outcome == OUTCOME_OPEN) *outcome = recall(player, &turn->position, budget);
  return DIMSAT_OK;
}

/* Symmetry starts at the whole class, and ends for good where the positions get small. */
static bool may_use_symmetry(const GamePlayer *player, size_t depth) {
  size_t size = player->frames.at[depth].turn.position.size;
  if (depth == 0) return player->chain && size == player->cls->targets.count;
  return player->frames.at[depth - 1].orbits && size >= GAME_FEWEST_TARGETS_FOR_SYMMETRY;
}

static Status find_orbits(GamePlayer *player, size_t depth) {
  GameFrame *frame = &player->frames.at[depth];
  frame->orbits = NULL;
  if (!may_use_symmetry(player, depth)) return DIMSAT_OK;
  if (depth > 0) {
    const GameTurn *parent = &player->frames.at[depth - 1].turn;
    stabiliser_chain_decide(player->chain, depth - 1, turn_example(parent, parent->wanted));
  }
  return stabiliser_chain_orbits(player->chain, depth, &frame->orbits);
}

/* Gives the outcome of the answer that the frame wants, if it is at hand. If not, the outcome is
 * open, and the next frame has begun the turn after that answer. */
static Status descend(GamePlayer *player, size_t depth, Outcome *outcome) {
  if (!player->frames.at[depth].has_descended) {
    TRY(find_orbits(player, depth));
    player->frames.at[depth].has_descended = true;
  }
  TRY(make_frame(player, depth + 1));
  const GameTurn *parent = &player->frames.at[depth].turn;
  GameFrame *frame = &player->frames.at[depth + 1];
  GamePosition *position = &frame->turn.position;
  Example answer = turn_example(parent, parent->wanted);
  size_t budget = turn_wanted_budget(parent);
  TRY(spend_on(player, parent));

  *outcome = recall_after(player, &parent->position, answer, budget);
  if (*outcome != OUTCOME_OPEN) return DIMSAT_OK;

  TRY(position_after(&player->rules.maker, &parent->position, answer, position));
  size_t settled_points = parent->position.splits.count - position->splits.count;
  if (settled_points > 1) *outcome = recall(player, position, budget);
  if (*outcome != OUTCOME_OPEN) return DIMSAT_OK;

  TRY(begin_frame(player, parent, budget, frame));
  *outcome = turn_outcome_by_counting(&player->rules, &frame->turn);
  if (*outcome != OUTCOME_OPEN || !player->shortcuts || !is_worth_storing(budget)) return DIMSAT_OK;

  TRY(shortcuts_try(player->shortcuts, &frame->turn, &frame->trail, outcome));
  frame->has_trail = *outcome == OUTCOME_OPEN;
  return frame->has_trail ? DIMSAT_OK : remember(player, &frame->turn, *outcome);
}

/* Marks the frame's turn as busy, and says whether it was so already. */
static bool mark_busy(GamePlayer *player, GameFrame *frame) {
  if (!player->board->busy || !frame->has_trail) return false;
  const PositionShape *shape = &frame->trail.shape;
  Word hash = shape->count ? bits_hash(shape->at, shape->count)
                           : position_key(&player->rules.maker, &frame->turn.position).hash;
  hash += frame->turn.budget;
  frame->busy_slot = &player->board->busy[hash % GAME_BUSY_SLOTS];
  return atomic_exchange_explicit(frame->busy_slot, hash, memory_order_relaxed) == hash;
}

/* Tells the frame the outcome of the answer that it wants, and what follows from that. */
static void pass_up(const GameRules *rules, GameFrame *frame, Outcome outcome) {
  GameTurn *turn = &frame->turn;
  if (turn->gift == GIFT_WANTED) {
    turn->gift = outcome == OUTCOME_LOST ? GIFT_LOST : GIFT_NONE;
    return;
  }
  turn_learn(turn, turn->wanted, outcome);
  bool answers_are_long = turn->budget - 1 > GAME_SHORT_BUDGET;
  if (answers_are_long || turn_answers(turn) > GAME_MANY_ANSWERS) turn_infer(rules, turn, outcome);
  if (!frame->orbits) return;
  Example orbit = frame->orbits[turn_example(turn, turn->wanted)];
  for (size_t answer = 0; answer < turn_answers(turn); answer++)
    if (frame->orbits[turn_example(turn, answer)] == orbit) turn_learn(turn, answer, outcome);
}

/* The same as descend, at a cost to the allowance. A shortcut counts as several positions. */
static Status descend_within(GamePlayer *player, size_t depth, size_t *allowance,
                             Outcome *outcome) {
  size_t before = player->pace.work;
  TRY(descend(player, depth, outcome));
  size_t work = player->shortcuts ? player->pace.work - before : 0;
  *allowance -= MIN(*allowance, 1 + work / GAME_WORK_PER_POSITION);
  return DIMSAT_OK;
}

Status player_play(GamePlayer *player, size_t *allowance, Outcome *outcome) {
  size_t depth = 0;
  for (;;) {
    GameFrame *frame = &player->frames.at[depth];
    *outcome = turn_advance(&player->rules, &frame->turn);
    if (*outcome != OUTCOME_OPEN) {
      TRY(end_frame(player, frame, *outcome));
      if (depth == 0) return DIMSAT_OK;
      depth--;
    } else {
      if (!*allowance) return DIMSAT_OK;
      if (atomic_load_explicit(&player->board->is_over, memory_order_relaxed)) return DIMSAT_OK;
      TRY(descend_within(player, depth, allowance, outcome));
    }
    frame = &player->frames.at[depth];
    if (*outcome != OUTCOME_OPEN)
      pass_up(&player->rules, frame, *outcome);
    else if (!mark_busy(player, frame + 1) || !turn_put_off(&frame->turn))
      depth++;
  }
}
