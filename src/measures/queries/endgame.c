/* The same reasoning as in turn.c, by recursion. A side is the set of hypotheses that have some
 * example, so a hypothesis can get that counterexample just if it lies outside the side. A side is
 * risky if it has as many targets as the budget. Any other is won, by proposing one target after
 * another. */
#include "measures/queries/endgame.h"

#include "base/tuning/queries.h"

/* With at most this budget, a learner wins just if some hypothesis can get no risky side. */
enum { LAST_BUDGET = 2 };

typedef struct {
  Word targets;
  uint32_t endgame; /* the number of the one that it belongs to */
  uint8_t least_open, least_won;
} EndgameMemo;

struct Endgame {
  const Rows *hypotheses;
  bool has_membership;
  Word *columns; /* by point; all zeros between endgames */
  uint32_t number;
  size_t work;
  bool has_given_up; /* and then every outcome since is void */
  Word ones_then_zeros[2 * WORD_BITS];
  EndgameMemo memos[ENDGAME_MEMOS];
};

typedef struct {
  Word targets, hypotheses;
  size_t budget;
  size_t split_count, risky_count, won_count;
  Word splits[ENDGAME_MOST_SPLITS];    /* one side of each */
  Word risky[2 * ENDGAME_MOST_SPLITS]; /* the largest first */
  Word won[2 * ENDGAME_MOST_SPLITS];   /* the targets of those that were searched and won */
} EndgameTurn;

Status endgame_new(Arena *arena, const Rows *hypotheses, Queries queries, Endgame **out) {
  Endgame *endgame = NEW(arena, Endgame, 1);
  if (!endgame) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < WORD_BITS; i++) endgame->ones_then_zeros[i] = ~(Word)0;
  endgame->hypotheses = hypotheses;
  endgame->has_membership = queries & QUERIES_MQ;
  endgame->columns = NEW(arena, Word, hypotheses->width);
  *out = endgame;
  return endgame->columns ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

bool endgame_takes(const GameTurn *turn) {
  if (turn->position.size > WORD_BITS) return false;
  if (turn->position.splits.count > ENDGAME_MOST_SPLITS) return false;
  return sparse_size(&turn->consistent) <= WORD_BITS;
}

/* ---- A turn */

INLINE Word all_if(bool condition) { return -(Word)condition; }

/* A table of all_if(count < limit) by count, which is quicker to read than to work out. */
INLINE const Word *all_if_below(const Endgame *endgame, size_t limit) {
  return endgame->ones_then_zeros + WORD_BITS - limit;
}

/* The turn's targets and budget are set. The loops have no branches, which would be guesswork. */
INLINE void list_sides(const EndgameTurn *parent, EndgameTurn *turn) {
  Word targets = turn->targets;
  size_t size = word_count(targets);
  size_t budget = turn->budget;
  Word inconsistent = 0;
  size_t splits = 0;
  size_t risky = 0;
  for (size_t i = 0; i < parent->split_count; i++) {
    Word side = parent->splits[i];
    size_t inside = word_count(side & targets);
    inconsistent |= (side & all_if(inside == 0)) | (~side & all_if(inside == size));
    size_t is_split = inside - 1 < size - 1;
    turn->splits[splits] = side;
    splits += is_split;
    turn->risky[risky] = side;
    risky += is_split & (inside >= budget);
    turn->risky[risky] = ~side;
    risky += is_split & (size - inside >= budget);
  }
  turn->hypotheses = parent->hypotheses & ~inconsistent;
  turn->split_count = splits;
  turn->risky_count = risky;
  turn->won_count = 0;

  Word unsorted[2 * ENDGAME_MOST_SPLITS];
  bits_copy(unsorted, turn->risky, risky);
  uint16_t places[WORD_BITS + 1] = {0}; /* by the number of targets that a side removes */
  for (size_t i = 0; i < risky; i++) places[word_count(targets & ~unsorted[i]) + 1]++;
  for (size_t removed = 1; removed + budget < size; removed++)
    places[removed + 1] += places[removed];
  for (size_t i = 0; i < risky; i++)
    turn->risky[places[word_count(targets & ~unsorted[i])]++] = unsorted[i];
}

/* Whether the turn after the parent's has a hypothesis that can get no risky side. */
INLINE bool wins_at_once(Endgame *endgame, const EndgameTurn *parent, Word targets) {
  size_t budget = parent->budget - 1;
  size_t most_removed = word_count(targets) - budget;
  const Word *if_at_most_removed = all_if_below(endgame, most_removed + 1);
  const Word *if_under_budget = all_if_below(endgame, budget);
  Word at_risk = 0;
  for (size_t i = 0; i < parent->split_count; i++) {
    Word side = parent->splits[i];
    size_t inside = word_count(side & targets);
    at_risk |= (side & if_at_most_removed[inside]) | (~side & ~if_under_budget[inside]);
  }
  endgame->work += parent->split_count;
  return parent->hypotheses & ~at_risk;
}

static bool wins(Endgame *endgame, const EndgameTurn *parent, Word targets);

INLINE bool side_is_won(Endgame *endgame, EndgameTurn *turn, Word side) {
  Word targets = turn->targets & side;
  if (word_count(targets) < turn->budget) return true;
  for (size_t i = 0; i < turn->won_count; i++)
    if (!(targets & ~turn->won[i])) return true;
  bool is_won = wins_at_once(endgame, turn, targets);
  if (!is_won && turn->budget - 1 > LAST_BUDGET) is_won = wins(endgame, turn, targets);
  if (is_won) turn->won[turn->won_count++] = targets;
  return is_won;
}

/* As teacher_outlasts_hypotheses in turn.c. */
INLINE bool teacher_outlasts(const EndgameTurn *turn) {
  Word unanswered = turn->hypotheses;
  size_t queries = turn->budget - 1;
  size_t removed = 0;
  for (size_t i = 0; i < turn->risky_count && queries; i++) {
    unanswered &= turn->risky[i];
    size_t left = MIN(queries, word_count(unanswered));
    removed += (queries - left) * word_count(turn->targets & ~turn->risky[i]);
    queries = left;
  }
  return !queries && removed + 2 <= word_count(turn->targets);
}

INLINE bool some_hypothesis_wins(Endgame *endgame, EndgameTurn *turn) {
  Word unrefuted = turn->hypotheses;
  Word hopeful = unrefuted;
  for (size_t next = 0; next < turn->risky_count;) {
    Word side = turn->risky[next++];
    if (hopeful & side) {
      hopeful &= side;
    } else if (!side_is_won(endgame, turn, side)) {
      unrefuted &= side;
      if (!unrefuted) return false;
      hopeful = unrefuted;
      next = 0;
    }
  }
  return true;
}

INLINE bool some_point_wins(Endgame *endgame, EndgameTurn *turn) {
  size_t size = word_count(turn->targets);
  for (size_t i = 0; i < turn->split_count; i++) {
    size_t inside = word_count(turn->splits[i] & turn->targets);
    if (MAX(inside, size - inside) < turn->budget) return true;
  }
  for (size_t i = turn->risky_count; i--;) {
    Word side = turn->risky[i];
    bool is_larger_side = 2 * word_count(side & turn->targets) >= size;
    if (!is_larger_side) continue;
    if (side_is_won(endgame, turn, side) && side_is_won(endgame, turn, ~side)) return true;
  }
  return false;
}

INLINE bool some_query_wins(Endgame *endgame, EndgameTurn *turn) {
  if (endgame->has_membership)
    return some_point_wins(endgame, turn) || some_hypothesis_wins(endgame, turn);
  return !teacher_outlasts(turn) && some_hypothesis_wins(endgame, turn);
}

/* ---- The search */

INLINE bool memo_is_about(const EndgameMemo *memo, const Endgame *endgame, Word targets) {
  return memo->targets == targets && memo->endgame == endgame->number;
}

/* The turn after the parent's, with more targets than budget. */
HOT static bool wins(Endgame *endgame, const EndgameTurn *parent, Word targets) {
  size_t budget = parent->budget - 1;
  EndgameMemo *memo = &endgame->memos[word_mix(targets) % ENDGAME_MEMOS];
  if (memo_is_about(memo, endgame, targets)) {
    if (budget < memo->least_open) return false;
    if (budget >= memo->least_won) return true;
  }
  endgame->work += ENDGAME_PASSES_PER_TURN * parent->split_count;
  endgame->has_given_up = endgame->work > ENDGAME_MOST_WORK;
  if (endgame->has_given_up) return false;

  EndgameTurn turn; /* too large to be cleared */
  turn.targets = targets;
  turn.budget = budget;
  list_sides(parent, &turn);
  bool is_won = some_query_wins(endgame, &turn);
  if (!memo_is_about(memo, endgame, targets))
    *memo = (EndgameMemo){.targets = targets, .endgame = endgame->number, .least_won = UINT8_MAX};
  if (is_won)
    memo->least_won = (uint8_t)budget;
  else
    memo->least_open = (uint8_t)(budget + 1);
  return is_won;
}

/* Numbers the consistent hypotheses in their order, so the targets come first. They differ only at
 * the splits. */
static void read_splits(Endgame *endgame, const GameTurn *from, EndgameTurn *turn) {
  const GamePosition *position = &from->position;
  const Rows *rows = endgame->hypotheses;
  const Word *first = rows_at(rows, sparse_row(&from->consistent, 0));
  Word bit = 1;
  for (size_t i = 0; i < from->consistent.count; i++) {
    SparseWord word = from->consistent.at[i];
    for (Word rest = word.bits; rest; rest &= rest - 1) {
      const Word *row = rows_at(rows, word.place * WORD_BITS + word_first(rest));
      for (size_t w = 0; w < rows->words; w++)
        for (Word differing = row[w] ^ first[w]; differing; differing &= differing - 1)
          endgame->columns[w * WORD_BITS + word_first(differing)] |= bit;
      bit <<= 1;
    }
  }
  turn->hypotheses = bit - 1;
  turn->split_count = position->splits.count;
  for (size_t i = 0; i < turn->split_count; i++) {
    Word *column = &endgame->columns[example_point(position->splits.at[i].common)];
    turn->splits[i] = *column;
    *column = 0;
  }
}

Outcome endgame_play(Endgame *endgame, const GameTurn *turn, size_t *work) {
  size_t size = turn->position.size;
  assert(turn->budget > LAST_BUDGET && size > turn->budget);
  endgame->number++;
  if (!endgame->number) memset(endgame->memos, 0, sizeof endgame->memos);
  EndgameTurn before;
  before.budget = turn->budget + 1;
  read_splits(endgame, turn, &before);
  endgame->work = size * before.split_count;
  bool is_won = wins(endgame, &before, ~(Word)0 >> (WORD_BITS - size));
  *work += endgame->work;
  if (endgame->has_given_up) return OUTCOME_OPEN;
  return is_won ? OUTCOME_WON : OUTCOME_LOST;
}
