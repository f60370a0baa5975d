/* A game starts with one plain player, which is all that most classes need. */
#include "measures/queries/game.h"

#include "base/pool.h"
#include "base/tuning/queries.h"
#include "class/diagram.h"
#include "measures/queries/player.h"

struct Game {
  Arena *arena;
  GameBoard board;
  GamePlayer *player; /* on the calling thread */
  Worker *workers;    /* with several threads, the players of the others; else NULL */
  size_t allowance;   /* the positions that may still be searched */
  Word *row, *all_points;
};

Status game_new(Arena *arena, const Class *cls, Queries queries, Game **out) {
  Game *game = NEW(arena, Game, 1);
  Word *rows = NEW(arena, Word, 2 * cls->words);
  if (!game || !rows) return DIMSAT_NO_MEMORY;
  *game = (Game){
      .arena = arena,
      .board = {.cls = cls, .queries = queries, .any_hypothesis = class_h_is_everything(cls)},
      .allowance = NONE,
      .row = rows,
      .all_points = rows + cls->words};
  bits_fill(game->all_points, cls->points);
  GameBoard *board = &game->board;
  bool uses_list = (queries & QUERIES_EQ) && !board->any_hypothesis;
  TRY(rows_transpose(arena, uses_list ? &cls->hypotheses : &cls->targets, &board->columns));
  TRY(game_table_new(arena, 1, &board->table));
  TRY(player_new(arena, board, &game->player));
  *out = game;
  return DIMSAT_OK;
}

Status game_prepare_long(Game *game, const Group *group) {
  Arena *arena = game->arena;
  GameBoard *board = &game->board;
  size_t threads = arena->run->settings.threads;
  board->group = group;
  TRY(order_by_likeness(arena, &board->cls->targets, &board->order));
  TRY(game_table_new(arena, threads, &board->shapes));
  if (threads > 1) {
    TRY(game_table_new(arena, threads, &board->table));
    TRY(workers_new(arena, &game->workers));
    board->busy = NEW(arena, _Atomic Word, GAME_BUSY_SLOTS);
    if (!board->busy) return DIMSAT_NO_MEMORY;
  }
  return player_new(arena, board, &game->player);
}

void game_allow(Game *game, size_t positions) { game->allowance = positions; }

/* ---- Playing on all threads */

typedef struct {
  Game *game;
  const Word *space;
  size_t budget;
  size_t allowance; /* of each player */
  _Atomic Outcome outcome;
} GameMatch;

static Status play_as(GameMatch *match, unsigned number, Outcome *outcome) {
  Game *game = match->game;
  if (number == 0) return player_play(game->player, &game->allowance, outcome);
  Worker *worker = &game->workers[number];
  GamePlayer *player = worker->state;
  if (!player) TRY(player_new(&worker->arena, &game->board, &player));
  worker->state = player;
  size_t allowance = match->allowance;
  TRY(player_begin(player, match->space, match->budget, outcome));
  return *outcome == OUTCOME_OPEN ? player_play(player, &allowance, outcome) : DIMSAT_OK;
}

/* The first to stop, for whatever reason, stops the others. */
static Status join_match(void *context, unsigned number) {
  GameMatch *match = context;
  Outcome outcome = OUTCOME_OPEN;
  Status status = play_as(match, number, &outcome);
  if (!status && outcome != OUTCOME_OPEN) match->outcome = outcome;
  match->game->board.is_over = true;
  return status;
}

static Status play_together(Game *game, const Word *space, size_t budget, Outcome *outcome) {
  GameMatch match = {.game = game, .space = space, .budget = budget, .allowance = game->allowance};
  Status status = pool_run(game->arena->run->settings.threads, join_match, &match);
  *outcome = match.outcome;
  game->board.is_over = false;
  for (size_t slot = 0; slot < GAME_BUSY_SLOTS; slot++)
    atomic_store_explicit(&game->board.busy[slot], 0, memory_order_relaxed);
  return status;
}

/* ---- Questions */

Status game_within(Game *game, const Word *space, size_t budget, Outcome *outcome) {
  TRY(player_begin(game->player, space, budget, outcome));
  if (*outcome != OUTCOME_OPEN) return DIMSAT_OK;
  if (game->workers) return play_together(game, space, budget, outcome);
  return player_play(game->player, &game->allowance, outcome);
}

size_t game_next_budget(size_t lower, size_t upper) {
  return lower + MIN(lower / GAME_CLIMB_DIVISOR, (upper - lower) / 2);
}

Status game_value(Game *game, const Word *space, size_t *value) {
  size_t lower = 0;
  size_t upper = game->board.cls->points + 1; /* a query for each point, and the "yes" */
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
  TRY(player_begin(game->player, space, budget, outcome));
  TRY(player_play(game->player, &game->allowance, outcome));
  if (*outcome == OUTCOME_OPEN || *outcome == expected) return DIMSAT_OK;
  return run_fail(game->arena->run, DIMSAT_BUG,
                  "internal error: the query game has no move for this budget");
}

/* After the root's turn has won by an equivalence query. */
static void choose_hypothesis(Game *game, Move *move) {
  const Rows *hypotheses = &game->board.cls->hypotheses;
  const GameRules *rules = player_rules(game->player);
  if (rules->any_hypothesis) {
    turn_free_hypothesis(rules, player_root(game->player), game->row);
    move->hypothesis = rows_fit(hypotheses, (Sample){game->all_points, game->row});
    move->row = game->row;
  } else {
    move->hypothesis = turn_listed_hypothesis(rules, player_root(game->player));
    move->row = rows_at(hypotheses, move->hypothesis);
  }
}

Status game_move(Game *game, const Word *space, size_t budget, Move *move) {
  Outcome outcome;
  TRY(replay(game, space, budget, OUTCOME_WON, &outcome));
  *move = (Move){.point = player_root(game->player)->point, .hypothesis = NONE};
  if (outcome == OUTCOME_WON && move->point == NONE) choose_hypothesis(game, move);
  return DIMSAT_OK;
}

Status game_obstacle(Game *game, const Word *space, size_t budget, size_t *point) {
  assert(game->board.queries == QUERIES_EQ && game->board.any_hypothesis);
  Outcome outcome;
  game_allow(game, NONE);
  TRY(replay(game, space, budget, OUTCOME_LOST, &outcome));
  *point = player_root(game->player)->point;
  return DIMSAT_OK;
}
