/* Depth-first search over turns, for a given budget of queries. The stack is explicit, since a game
 * can last as many turns as there are points. A table keeps the budgets known to win and to lose
 * each position, and answers that a symmetry exchanges are searched once. */
#include "measures/queries/game.h"

#include "base/pace.h"
#include "measures/queries/turn.h"

enum { FEWEST_FOR_SYMMETRY = 24, MEMORY_SHARE = 8 };
/* Up to this budget, playing an answer is quicker than looking it up, or than inferring its outcome
 * unless there are very many. */
enum { SHORT_GAME = 2, MANY_ANSWERS = 128 };

typedef struct {
  Turn turn;
  bool deep;       /* it has needed the outcome of an answer */
  Group group;     /* fixes the position; set once it is deep */
  Example *orbits; /* of that group */
} Frame;

typedef struct {
  uint32_t lost, won; /* the greatest and the least such budget; 0 if none is known */
} Known;

struct Game {
  Rules rules;
  const Class *cls;
  const Group *symmetry;
  Chunks hypotheses;
  VECTOR(Frame) frames;
  RowSet solved; /* samples, each for the targets that fit it */
  VECTOR(Known) known;
  size_t most_solved, allowance;
  Pace pace;
  Word *key, *row;
};

Status game_new(Arena *arena, const Class *cls, Queries queries, Game **out) {
  Game *game = NEW(arena, Game, 1);
  Word *key = NEW(arena, Word, 3 * cls->words + words_for(cls->hypotheses.count));
  if (!game || !key) return DIMSAT_NO_MEMORY;
  *game = (Game){.rules = {.queries = queries, .any_hypothesis = class_h_is_everything(cls)},
                 .cls = cls,
                 .solved = rowset_empty(2 * cls->words * WORD_BITS),
                 .most_solved = arena->run->settings.memory / MEMORY_SHARE /
                                ((2 * cls->words + 2) * sizeof(Word)),
                 .allowance = NONE,
                 .key = key,
                 .row = key + 2 * cls->words};
  bool listed = queries & QUERIES_EQ && !game->rules.any_hypothesis;
  Word *all = key + 3 * cls->words;
  bits_fill(all, cls->hypotheses.count);
  if (listed)
    TRY(chunks_from_bits(arena, all, words_for(cls->hypotheses.count), &game->hypotheses));
  *out = game;
  return board_open(arena, listed ? &cls->hypotheses : &cls->targets, &game->rules.board);
}

void game_use_symmetry(Game *game, const Group *group) { game->symmetry = group; }

void game_allow(Game *game, size_t positions) { game->allowance = positions; }

/* ---- The table */

static Sample key_of(Game *game, const Position *position) {
  Sample key = {game->key, game->key + game->cls->words};
  sample_copy(key, position->agreed, game->cls->words);
  return key;
}

static Outcome recall(const Game *game, Sample key, size_t budget) {
  size_t index = budget > SHORT_GAME ? rowset_find(&game->solved, key.support) : NONE;
  if (index == NONE) return OUTCOME_OPEN;
  Known known = game->known.at[index];
  if (budget <= known.lost) return OUTCOME_LOST;
  return known.won && budget >= known.won ? OUTCOME_WON : OUTCOME_OPEN;
}

static Status remember(Game *game, const Turn *turn, Outcome outcome) {
  Arena *arena = game->rules.board.arena;
  if (turn->budget <= SHORT_GAME) return DIMSAT_OK;
  if (game->known.count > game->most_solved) {
    game->known.count = game->solved.rows.count = 0;
    memset(game->solved.slots, 0, game->solved.slot_count * sizeof *game->solved.slots);
  }
  size_t index;
  TRY(RESERVE(arena, game->known, game->known.count + 1));
  TRY(rowset_add(arena, &game->solved, key_of(game, &turn->position).support, &index));
  if (index == game->known.count) game->known.at[game->known.count++] = (Known){0, 0};
  Known *known = &game->known.at[index];
  uint32_t budget = (uint32_t)turn->budget;
  if (outcome == OUTCOME_LOST) known->lost = MAX(known->lost, budget);
  if (outcome == OUTCOME_WON && (!known->won || budget < known->won)) known->won = budget;
  return DIMSAT_OK;
}

/* ---- Frames */

static Status reach_depth(Game *game, size_t depth) {
  if (depth < game->frames.count) return DIMSAT_OK;
  return PUSH(game->rules.board.arena, game->frames, (Frame){0});
}

static Status spend_on(Game *game, const Turn *turn) {
  size_t chunks = turn->position.targets.count + turn->consistent.count;
  return pace_spend(&game->pace, game->rules.board.arena->run,
                    (turn_answers(turn) + 8) * chunks + game->cls->words);
}

/* `wider` are the hypotheses that agree on the points of `earlier`, which may be NULL for none. */
static Status begin(Game *game, Frame *frame, const Chunks *wider, const Word *earlier,
                    size_t budget) {
  Turn *turn = &frame->turn;
  Sample agreed = turn->position.agreed;
  frame->deep = false;
  turn->budget = budget;
  if (wider->count) {
    TRY(RESERVE(game->rules.board.arena, turn->consistent, wider->count));
    turn->consistent.count = wider->count;
    memcpy(turn->consistent.at, wider->at, wider->count * sizeof(Chunk));
    for (size_t w = 0; w < game->cls->words; w++)
      for (Word rest = agreed.support[w] & ~(earlier ? earlier[w] : 0); rest; rest &= rest - 1)
        chunks_having(&game->rules.board, &turn->consistent,
                      sample_example(agreed, w * WORD_BITS + word_first(rest)), &turn->consistent);
  }
  TRY(spend_on(game, turn));
  return turn_begin(&game->rules, turn);
}

static Status begin_root(Game *game, const Word *space, size_t budget) {
  TRY(reach_depth(game, 0));
  Frame *root = game->frames.at;
  TRY(position_set(&game->rules.board, space, game->cls->targets.count, &root->turn.position));
  return begin(game, root, &game->hypotheses, NULL, budget);
}

/* Finds the symmetries of a frame that is about to search its first answer. */
static Status deepen(Game *game, size_t depth) {
  Arena *arena = game->rules.board.arena;
  Frame *frame = &game->frames.at[depth];
  size_t size = frame->turn.position.size;
  frame->deep = true;
  if (depth) arena_release(arena, frame->group.images);
  frame->group = group_trivial(game->cls->points);
  if (!depth && game->symmetry && size == game->cls->targets.count) frame->group = *game->symmetry;
  if (depth && frame[-1].group.count && size >= FEWEST_FOR_SYMMETRY)
    TRY(group_stabiliser(arena, &frame[-1].group,
                         turn_example(&frame[-1].turn, frame[-1].turn.asked), false,
                         &frame->group));
  if (!frame->group.count) return DIMSAT_OK;
  if (!frame->orbits) frame->orbits = NEW(arena, Example, frame->group.degree);
  if (!frame->orbits) return DIMSAT_NO_MEMORY;
  group_orbits(&frame->group, frame->orbits);
  return DIMSAT_OK;
}

static void learn(const Rules *rules, Frame *frame, Outcome outcome) {
  Turn *turn = &frame->turn;
  turn_learn(turn, turn->asked, outcome);
  if (turn->budget - 1 > SHORT_GAME || turn_answers(turn) > MANY_ANSWERS)
    turn_infer(rules, turn, outcome);
  if (!frame->group.count) return;
  Example orbit = frame->orbits[turn_example(turn, turn->asked)];
  for (size_t answer = 0; answer < turn_answers(turn); answer++)
    if (frame->orbits[turn_example(turn, answer)] == orbit) turn_learn(turn, answer, outcome);
}

/* Starts the turn after the answer that the frame asks for, unless its outcome is at hand. */
static Status descend(Game *game, size_t depth, Outcome *outcome) {
  if (!game->frames.at[depth].deep) TRY(deepen(game, depth));
  TRY(reach_depth(game, depth + 1));
  Frame *frame = &game->frames.at[depth + 1];
  const Turn *parent = &frame[-1].turn;
  Position *position = &frame->turn.position;
  Example example = turn_example(parent, parent->asked);
  TRY(spend_on(game, parent));
  Sample key = key_of(game, &parent->position);
  sample_add(key, example);
  *outcome = recall(game, key, parent->budget - 1);
  if (*outcome) return DIMSAT_OK;
  TRY(position_narrow(&game->rules.board, &parent->position, example, position));
  if (position->splits.count + 1 < parent->position.splits.count)
    *outcome = recall(game, key_of(game, position), parent->budget - 1);
  if (*outcome) return DIMSAT_OK;
  TRY(begin(game, frame, &parent->consistent, parent->position.agreed.support, parent->budget - 1));
  *outcome = turn_at_a_glance(&game->rules, &frame->turn);
  return DIMSAT_OK;
}

/* Plays the root's turn to its end, so that it holds a move. */
static Status play(Game *game, Outcome *outcome) {
  for (size_t depth = 0;;) {
    *outcome = turn_advance(&game->rules, &game->frames.at[depth].turn);
    if (*outcome) {
      TRY(remember(game, &game->frames.at[depth].turn, *outcome));
      if (!depth--) return DIMSAT_OK;
    } else {
      if (!game->allowance) return DIMSAT_OK;
      game->allowance--;
      TRY(descend(game, depth, outcome));
    }
    if (*outcome)
      learn(&game->rules, &game->frames.at[depth], *outcome);
    else
      depth++;
  }
}

Status game_within(Game *game, const Word *space, size_t budget, Outcome *outcome) {
  TRY(begin_root(game, space, budget));
  Turn *turn = &game->frames.at->turn;
  *outcome = turn_at_a_glance(&game->rules, turn);
  if (!*outcome) *outcome = recall(game, key_of(game, &turn->position), budget);
  return *outcome ? DIMSAT_OK : play(game, outcome);
}

Status game_value(Game *game, const Word *space, size_t *value) {
  size_t lower = 0, upper = game->cls->points + 1;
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

static Status replay(Game *game, const Word *space, size_t budget, Outcome expected,
                     bool *given_up) {
  Outcome outcome;
  TRY(begin_root(game, space, budget));
  TRY(play(game, &outcome));
  *given_up = !outcome;
  if (*given_up || outcome == expected) return DIMSAT_OK;
  return run_fail(game->rules.board.arena->run, DIMSAT_BUG,
                  "internal error: the query game has no move for this budget");
}

Status game_move(Game *game, const Word *space, size_t budget, Move *move) {
  bool given_up;
  TRY(replay(game, space, budget, OUTCOME_WON, &given_up));
  const Rows *hypotheses = &game->cls->hypotheses;
  Turn *turn = &game->frames.at->turn;
  *move = (Move){.point = turn->point, .hypothesis = NONE};
  if (given_up || move->point != NONE) return DIMSAT_OK;
  move->hypothesis = turn_hypothesis(&game->rules, turn, game->row);
  move->row = move->hypothesis == NONE ? game->row : rows_at(hypotheses, move->hypothesis);
  if (move->hypothesis != NONE) return DIMSAT_OK;
  bits_fill(game->key, hypotheses->width);
  move->hypothesis = rows_fit(hypotheses, (Sample){game->key, game->row});
  return DIMSAT_OK;
}

Status game_obstacle(Game *game, const Word *space, size_t budget, size_t *point) {
  bool given_up;
  game_allow(game, NONE);
  TRY(replay(game, space, budget, OUTCOME_LOST, &given_up));
  *point = game->frames.at->turn.point;
  return DIMSAT_OK;
}
