/* Each kind of query has a loop that stops at an answer whose outcome is open, and goes on from
 * there once it is known. Small answers are the quickest to win and large ones to lose, which sets
 * the order of each loop. */
#include "measures/queries/turn.h"

#include "base/tuning/queries.h"

/* In place of an answer's outcome. The loops pass over such an answer, as if it were won for an
 * equivalence query and lost for a membership query. */
enum { ANSWER_PUT_OFF = OUTCOME_LOST + 1 };

/* ---- Counting */

/* Capped far above any number of targets, so that a sum with one cannot overflow. */
INLINE size_t power_of_two(size_t exponent) { return word_bit(MIN(exponent, WORD_BITS - 2)); }

/* A space of at most this size is won. Each query can remove a target, and the majority vote, where
 * it is allowed, removes half. */
INLINE size_t surely_won_size(const GameRules *rules, size_t budget) {
  if (rules->queries == QUERIES_MQ) return budget + 1;
  return rules->any_hypothesis ? power_of_two(budget) - 1 : budget;
}

/* Any larger space is lost. A label can keep half, and a "yes" needs a single target. */
INLINE size_t possibly_won_size(const GameRules *rules, size_t budget) {
  if (rules->queries == QUERIES_MQ) return power_of_two(budget);
  return budget <= 1 ? budget : NONE;
}

INLINE Outcome outcome_by_size(size_t size, size_t surely_won, size_t possibly_won) {
  if (size <= surely_won) return OUTCOME_WON;
  return size > possibly_won ? OUTCOME_LOST : OUTCOME_OPEN;
}

/* Keeps the hopeful hypotheses that cannot get this counterexample, unless there are none. */
INLINE bool avoid(const GameRules *rules, GameTurn *turn, size_t answer) {
  Example example = turn_example(turn, answer);
  return sparse_keep_if_fits(&turn->hopeful, &rules->maker.columns, example, &turn->hopeful);
}

static void reset_hopeful(GameTurn *turn) {
  size_t words = turn->consistent.count;
  ASSERT_HOT(words && words <= turn->hopeful.capacity);
  memcpy(turn->hopeful.at, turn->consistent.at, words * sizeof *turn->hopeful.at);
  turn->hopeful.count = words;
}

/* The teacher gives the common label to the first few queries, which remove at most the largest
 * minorities, and then keeps half of what is left each time. */
static bool teacher_outlasts_membership(const GameTurn *turn) {
  const GamePosition *position = &turn->position;
  ASSERT_HOT(turn->budget <= position->splits.count);
  size_t removed = 0;
  for (size_t asked = 1; asked <= turn->budget; asked++) {
    removed += position->splits.at[position->splits.count - asked].minority;
    if (removed + power_of_two(turn->budget - asked) < position->size) return true;
  }
  return false;
}

/* The teacher gives each hypothesis the counterexample that removes fewest of these targets, and to
 * a membership query the common label. No hypothesis is worth proposing twice, so the learner does
 * best with those for which that is most. The teacher wins if two targets are left for the end. */
HOT static bool teacher_outlasts_hypotheses(const GameRules *rules, GameTurn *turn) {
  const GamePosition *position = &turn->position;
  size_t largest_minority = position->splits.at[position->splits.count - 1].minority;
  size_t by_point = rules->queries & QUERIES_MQ ? largest_minority : 0;
  size_t queries = turn->budget - 1; /* that have not been answered */
  size_t removed = 0;
  reset_hopeful(turn);
  /* No hypothesis avoids both answers at a point, so this ends. */
  for (size_t answer = 0; queries && removed + 2 <= position->size; answer++) {
    size_t unanswered = avoid(rules, turn, answer) ? sparse_size(&turn->hopeful) : 0;
    if (unanswered >= queries) continue;
    size_t removal = position->size - position_kept(position, answer);
    removed += (queries - unanswered) * MAX(removal, by_point);
    queries = unanswered;
  }
  return removed + 2 <= position->size;
}

Outcome turn_outcome_by_counting(const GameRules *rules, GameTurn *turn) {
  size_t size = turn->position.size;
  bool ends_with_yes = rules->queries & QUERIES_EQ;
  /* Any query worth asking settles a split. */
  size_t longest_game = turn->position.splits.count + ends_with_yes;
  if (longest_game <= turn->budget) return OUTCOME_WON;
  if (size <= surely_won_size(rules, turn->budget)) return OUTCOME_WON;
  if (size > possibly_won_size(rules, turn->budget)) return OUTCOME_LOST;
  if (!ends_with_yes) return teacher_outlasts_membership(turn) ? OUTCOME_LOST : OUTCOME_OPEN;
  if (rules->any_hypothesis) return OUTCOME_OPEN;
  return teacher_outlasts_hypotheses(rules, turn) ? OUTCOME_LOST : OUTCOME_OPEN;
}

/* ---- What is known of the answers */

static void start_choosing(const GameRules *rules, GameTurn *turn) {
  turn->untried = rules->queries & QUERIES_MQ ? turn->position.splits.count : 0;
  turn->cursor = NONE;
  turn->point = NONE;
}

/* With a budget of 0 counting decides the turn, and the outcomes set here are never read. */
Status turn_begin(const GameRules *rules, GameTurn *turn) {
  const GamePosition *position = &turn->position;
  size_t splits = position->splits.count;
  TRY(RESERVE(rules->maker.arena, turn->outcomes, turn_answers(turn)));
  TRY(RESERVE(rules->maker.arena, turn->hopeful, turn->consistent.count));
  size_t surely_won = surely_won_size(rules, turn->budget - 1);
  size_t possibly_won = possibly_won_size(rules, turn->budget - 1);
  const GameSplit *split = position->splits.at;
  uint8_t *outcomes = turn->outcomes.at;
  size_t size = position->size;
  for (size_t common = 0; common < splits; common++) {
    size_t rare = 2 * splits - 1 - common;
    size_t minority = split[common].minority;
    outcomes[common] = (uint8_t)outcome_by_size(size - minority, surely_won, possibly_won);
    outcomes[rare] = (uint8_t)outcome_by_size(minority, surely_won, possibly_won);
  }
  start_choosing(rules, turn);
  bool is_long = turn->budget > GAME_SHORT_BUDGET;
  turn->gift = rules->has_gifts && is_long && splits ? GIFT_WANTED : GIFT_NONE;
  turn->put_off = PUT_OFF_NOT_YET;
  return DIMSAT_OK;
}

void turn_learn(GameTurn *turn, size_t answer, Outcome outcome) {
  ASSERT_HOT(outcome != OUTCOME_OPEN);
  ASSERT_HOT(turn->outcomes.at[answer] != (outcome == OUTCOME_WON ? OUTCOME_LOST : OUTCOME_WON));
  if (turn->put_off == PUT_OFF_NOT_YET) turn->put_off = PUT_OFF_NONE;
  turn->outcomes.at[answer] = (uint8_t)outcome;
  /* The hypotheses that were still hopeful may be the ones that get this answer. */
  if (outcome == OUTCOME_LOST) turn->cursor = NONE;
}

bool turn_put_off(GameTurn *turn) {
  if (turn->put_off != PUT_OFF_NONE && turn->put_off != PUT_OFF_SOME) return false;
  turn->outcomes.at[turn->wanted] = ANSWER_PUT_OFF;
  turn->put_off = PUT_OFF_SOME;
  return true;
}

/* A part of a won space is won, and a space that holds a lost one is lost. */
void turn_infer(const GameRules *rules, GameTurn *turn, Outcome outcome) {
  const SparseSpace *targets = &turn->position.targets;
  const Rows *columns = &rules->maker.columns;
  Example known = turn_example(turn, turn->wanted);
  for (size_t answer = 0; answer < turn_answers(turn); answer++) {
    if (turn->outcomes.at[answer] != OUTCOME_OPEN) continue;
    Example other = turn_example(turn, answer);
    bool follows = outcome == OUTCOME_WON ? sparse_implies(targets, columns, other, known)
                                          : sparse_implies(targets, columns, known, other);
    if (follows) turn_learn(turn, answer, outcome);
  }
}

/* ---- Choosing a query */

INLINE Outcome want(GameTurn *turn, size_t answer, Outcome if_put_off) {
  turn->wanted = answer;
  uint8_t known = turn->outcomes.at[answer];
  return known == ANSWER_PUT_OFF ? if_put_off : (Outcome)known;
}

/* Both answers must be won. The most even split is the likeliest, and its larger side the test. */
static Outcome advance_membership(GameTurn *turn) {
  for (; turn->untried; turn->untried--) {
    size_t common = turn->untried - 1;
    size_t rare = turn_opposite(turn, common);
    if (turn->outcomes.at[rare] == OUTCOME_LOST) continue;
    Outcome outcome = want(turn, common, OUTCOME_LOST);
    if (outcome == OUTCOME_WON) outcome = want(turn, rare, OUTCOME_LOST);
    if (outcome == OUTCOME_WON) turn->point = example_point(turn_example(turn, common));
    if (outcome != OUTCOME_LOST) return outcome;
  }
  return OUTCOME_LOST;
}

/* With a free choice of labels, one answer at each point must be won. A point where neither is won
 * is an obstacle. The most even split is the likeliest, and its smaller side the test. */
static Outcome advance_free_hypothesis(GameTurn *turn) {
  size_t splits = turn->position.splits.count;
  if (turn->cursor == NONE) turn->cursor = 0;
  for (; turn->cursor < splits; turn->cursor++) {
    size_t rare = splits + turn->cursor;
    size_t common = turn_opposite(turn, rare);
    Outcome outcome = want(turn, rare, OUTCOME_WON);
    if (outcome == OUTCOME_LOST) outcome = want(turn, common, OUTCOME_WON);
    if (outcome == OUTCOME_LOST) turn->point = example_point(turn_example(turn, common));
    if (outcome != OUTCOME_WON) return outcome;
  }
  return OUTCOME_WON;
}

/* A hypothesis must avoid every lost answer. It avoids the open ones too, largest first, for as
 * long as that is possible, and only the others have to be searched. */
static Outcome advance_listed_hypothesis(const GameRules *rules, GameTurn *turn) {
  size_t answers = turn_answers(turn);
  if (turn->cursor == NONE) {
    reset_hopeful(turn);
    for (size_t answer = 0; answer < answers; answer++) {
      if (turn->outcomes.at[answer] != OUTCOME_LOST) continue;
      if (!avoid(rules, turn, answer)) return OUTCOME_LOST;
    }
    turn->cursor = 0;
  }
  for (; turn->cursor < answers; turn->cursor++) {
    if (want(turn, turn->cursor, OUTCOME_WON) != OUTCOME_OPEN) continue;
    if (!avoid(rules, turn, turn->cursor)) return OUTCOME_OPEN;
  }
  return OUTCOME_WON;
}

static Outcome advance_queries(const GameRules *rules, GameTurn *turn) {
  Outcome outcome = advance_membership(turn);
  if (outcome != OUTCOME_LOST || rules->queries == QUERIES_MQ) return outcome;
  if (rules->any_hypothesis) return advance_free_hypothesis(turn);
  return advance_listed_hypothesis(rules, turn);
}

/* Whether the outcome holds whatever those of the answers that were put off. */
static bool is_final(const GameRules *rules, const GameTurn *turn, Outcome outcome) {
  if (outcome == OUTCOME_WON) return turn->untried > 0;
  return rules->queries == QUERIES_EQ;
}

Outcome turn_advance(const GameRules *rules, GameTurn *turn) {
  ASSERT_HOT(turn->budget > 0);
  if (turn->gift == GIFT_LOST) return OUTCOME_LOST;
  if (turn->gift == GIFT_WANTED) {
    turn->wanted = turn->position.splits.count;
    return OUTCOME_OPEN;
  }
  Outcome outcome = advance_queries(rules, turn);
  if (outcome == OUTCOME_OPEN || turn->put_off != PUT_OFF_SOME) return outcome;
  if (is_final(rules, turn, outcome)) return outcome;
  for (size_t answer = 0; answer < turn_answers(turn); answer++)
    if (turn->outcomes.at[answer] == ANSWER_PUT_OFF) turn->outcomes.at[answer] = OUTCOME_OPEN;
  turn->put_off = PUT_OFF_NO_MORE;
  start_choosing(rules, turn);
  return advance_queries(rules, turn);
}

size_t turn_listed_hypothesis(const GameRules *rules, GameTurn *turn) {
  assert(!rules->any_hypothesis && turn->hopeful.count);
  /* Any hopeful one wins, but one that leaves few targets makes a better example. */
  for (size_t answer = 0; answer < turn_answers(turn); answer++) avoid(rules, turn, answer);
  return sparse_row(&turn->hopeful, 0);
}

/* At each split it takes the label whose counterexample is a won answer. */
void turn_free_hypothesis(const GameRules *rules, const GameTurn *turn, Word *row) {
  assert(rules->any_hypothesis);
  bits_copy(row, turn->position.agreed.labels, words_for(rules->maker.columns.count));
  for (size_t common = 0; common < turn->position.splits.count; common++) {
    size_t rare = turn_opposite(turn, common);
    bool rare_is_won = turn->outcomes.at[rare] == OUTCOME_WON;
    Example example = turn_example(turn, rare_is_won ? common : rare);
    bit_put(row, example_point(example), example_label(example));
  }
}
