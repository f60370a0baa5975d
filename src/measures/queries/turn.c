#include "measures/queries/turn.h"

INLINE size_t targets_left(const Turn *turn, size_t answer) {
  const Split *splits = turn->position.splits.at;
  size_t mirror = turn_answers(turn) - 1 - answer;
  return answer < mirror ? turn->position.size - splits[answer].minority : splits[mirror].minority;
}

INLINE size_t power_of_two(size_t exponent) { return word_bit(MIN(exponent, WORD_BITS - 2)); }

/* A space of this size is won: each query can remove a target, and the majority vote half. */
INLINE size_t surely_won(const Rules *rules, size_t budget) {
  if (rules->queries == QUERIES_MQ) return budget + 1;
  return rules->any_hypothesis ? power_of_two(budget) - 1 : budget;
}

/* Any larger space is lost: a label can keep half, and a "yes" needs a single target. */
INLINE size_t possibly_won(const Rules *rules, size_t budget) {
  if (rules->queries == QUERIES_MQ) return power_of_two(budget);
  return budget <= 1 ? budget : NONE;
}

Status turn_begin(const Rules *rules, Turn *turn) {
  size_t answers = turn_answers(turn);
  TRY(RESERVE(rules->board.arena, turn->outcomes, answers));
  TRY(RESERVE(rules->board.arena, turn->hopeful, turn->consistent.count));
  size_t won = surely_won(rules, turn->budget - 1), most = possibly_won(rules, turn->budget - 1);
  for (size_t i = 0; i < answers / 2; i++) {
    size_t rare = turn->position.splits.at[i].minority, common = turn->position.size - rare;
    turn->outcomes.at[i] = common <= won   ? OUTCOME_WON
                           : common > most ? OUTCOME_LOST
                                           : OUTCOME_OPEN;
    turn->outcomes.at[answers - 1 - i] = rare <= won   ? OUTCOME_WON
                                         : rare > most ? OUTCOME_LOST
                                                       : OUTCOME_OPEN;
  }
  turn->untried = rules->queries & QUERIES_MQ ? answers / 2 : 0;
  turn->cursor = turn->point = NONE;
  return DIMSAT_OK;
}

void turn_learn(Turn *turn, size_t answer, Outcome outcome) {
  turn->outcomes.at[answer] = (uint8_t)outcome;
  if (outcome == OUTCOME_LOST) turn->cursor = NONE;
}

/* A part of a won space is won, and a space that holds a lost one is lost. */
void turn_infer(const Rules *rules, Turn *turn, Outcome outcome) {
  Example asked = turn_example(turn, turn->asked);
  for (size_t answer = 0; answer < turn_answers(turn); answer++) {
    if (turn->outcomes.at[answer]) continue;
    Example other = turn_example(turn, answer);
    if (outcome == OUTCOME_WON ? chunks_imply(&rules->board, &turn->position.targets, other, asked)
                               : chunks_imply(&rules->board, &turn->position.targets, asked, other))
      turn_learn(turn, answer, outcome);
  }
}

INLINE Outcome ask(Turn *turn, size_t answer) {
  turn->asked = answer;
  return turn->outcomes.at[answer];
}

/* Both answers must be won. The most even split is the likeliest, and its larger side the test. */
static Outcome advance_membership(Turn *turn) {
  for (; turn->untried; turn->untried--) {
    size_t common = turn->untried - 1, rare = turn_answers(turn) - turn->untried;
    if (turn->outcomes.at[rare] == OUTCOME_LOST) continue;
    Outcome outcome = ask(turn, common);
    if (outcome == OUTCOME_WON) outcome = ask(turn, rare);
    if (outcome == OUTCOME_WON) turn->point = example_point(turn_example(turn, common));
    if (outcome != OUTCOME_LOST) return outcome;
  }
  return OUTCOME_LOST;
}

/* With a free choice of labels, one answer at each point must be won. */
static Outcome advance_freely(Turn *turn) {
  size_t splits = turn->position.splits.count;
  if (turn->cursor == NONE) turn->cursor = 0;
  for (; turn->cursor < splits; turn->cursor++) {
    size_t common = splits - 1 - turn->cursor;
    Outcome outcome = ask(turn, splits + turn->cursor);
    if (outcome == OUTCOME_LOST) outcome = ask(turn, common);
    if (outcome == OUTCOME_LOST) turn->point = example_point(turn_example(turn, common));
    if (outcome != OUTCOME_WON) return outcome;
  }
  return OUTCOME_WON;
}

/* Keeps the hopeful hypotheses that cannot get this counterexample, unless there are none. */
INLINE bool avoid(const Rules *rules, Turn *turn, size_t answer) {
  return chunks_having(&rules->board, &turn->hopeful, turn_example(turn, answer), &turn->hopeful);
}

static void hope_afresh(Turn *turn) {
  turn->hopeful.count = turn->consistent.count;
  memcpy(turn->hopeful.at, turn->consistent.at, turn->consistent.count * sizeof(Chunk));
}

/* A hypothesis must avoid every lost answer. It avoids the open ones too, largest first, for as
 * long as that is possible, and only the others have to be searched. */
static Outcome advance_by_list(const Rules *rules, Turn *turn) {
  size_t answers = turn_answers(turn);
  if (turn->cursor == NONE) {
    hope_afresh(turn);
    for (size_t answer = 0; answer < answers; answer++)
      if (turn->outcomes.at[answer] == OUTCOME_LOST && !avoid(rules, turn, answer))
        return OUTCOME_LOST;
    turn->cursor = 0;
  }
  for (; turn->cursor < answers; turn->cursor++)
    if (ask(turn, turn->cursor) == OUTCOME_OPEN && !avoid(rules, turn, turn->cursor))
      return OUTCOME_OPEN;
  return OUTCOME_WON;
}

Outcome turn_advance(const Rules *rules, Turn *turn) {
  Outcome outcome = advance_membership(turn);
  if (outcome != OUTCOME_LOST || rules->queries == QUERIES_MQ) return outcome;
  return rules->any_hypothesis ? advance_freely(turn) : advance_by_list(rules, turn);
}

/* The teacher gives the common label to the first few queries, which remove at most the largest
 * minorities, and then keeps half of what is left each time. */
static bool outlasts_membership(const Turn *turn) {
  const Position *position = &turn->position;
  size_t removed = 0;
  for (size_t asked = 1; asked <= turn->budget; asked++) {
    removed += position->splits.at[position->splits.count - asked].minority;
    if (removed + power_of_two(turn->budget - asked) < position->size) return true;
  }
  return false;
}

/* Every hypothesis has a counterexample that removes at most `most` of these targets, and so of any
 * part of them. The teacher wins if two are left for the last query. */
static bool outlasts_hypotheses(const Rules *rules, Turn *turn) {
  const Position *position = &turn->position;
  size_t answer = 0;
  hope_afresh(turn);
  while (avoid(rules, turn, answer)) answer++;
  size_t most = position->size - targets_left(turn, answer);
  if (rules->queries & QUERIES_MQ)
    most = MAX(most, position->splits.at[position->splits.count - 1].minority);
  return (turn->budget - 1) * most + 2 <= position->size;
}

Outcome turn_at_a_glance(const Rules *rules, Turn *turn) {
  size_t size = turn->position.size;
  bool membership = rules->queries == QUERIES_MQ;
  /* Any query worth asking settles a split. */
  if (size <= surely_won(rules, turn->budget) ||
      turn->position.splits.count + !membership <= turn->budget)
    return OUTCOME_WON;
  bool lost = size > possibly_won(rules, turn->budget) ||
              (membership ? outlasts_membership(turn)
                          : !rules->any_hypothesis && outlasts_hypotheses(rules, turn));
  return lost ? OUTCOME_LOST : OUTCOME_OPEN;
}

size_t turn_hypothesis(const Rules *rules, Turn *turn, Word *row) {
  size_t answers = turn_answers(turn);
  if (!rules->any_hypothesis) {
    /* Any hopeful one wins, but one that leaves few targets makes a better example. */
    for (size_t answer = 0; answer < answers; answer++) avoid(rules, turn, answer);
    return turn->hopeful.at->index * WORD_BITS + word_first(turn->hopeful.at->bits);
  }
  bits_copy(row, turn->position.agreed.labels, words_for(rules->board.columns.count));
  for (size_t rare = answers / 2; rare < answers; rare++) {
    Example example = turn_example(turn, rare) ^ (turn->outcomes.at[rare] == OUTCOME_WON);
    bit_put(row, example_point(example), example_label(example));
  }
  return NONE;
}
