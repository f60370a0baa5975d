/* Small automata by simulated annealing on the number of words with the wrong label. It restarts
 * often, at up to twice the lower bound, because a few spare states make it far easier to find an
 * automaton that made the labels. For NFAs, half of the restarts keep to deterministic ones.
 *
 * A batch of words runs at once, one in each bit. They all end together, so the shorter ones enter
 * the start state late. */
#include "base/random.h"
#include "fitting/method.h"
#include <math.h>

/* A set of states is one Word. */
enum { ANNEALED_STATES = WORD_BITS };
enum { BATCH_SIZE = ANNEALING_LANES * WORD_BITS };

/* A set of the words of one batch. */
typedef struct {
  Word lanes[ANNEALING_LANES];
} BatchSet;

typedef struct {
  BatchSet starting[MAX_WORD_LENGTH + 1]; /* by position: those whose first letter is there */
  BatchSet ones[MAX_WORD_LENGTH];         /* by position: those whose letter there is 1 */
  BatchSet with_label[2];
} WordBatch;

typedef struct {
  Word moves[2 * ANNEALED_STATES]; /* entry 2p + a: the successors of p on the letter a */
  Word accepting;
} SmallAutomaton;

typedef struct {
  bool only_dfas;
  size_t words, positions;
  WordBatch *batches;
  size_t batch_count;
  Random random;

  /* Since the last restart */
  bool deterministic;
  size_t states, changes_left;
  double temperature;
  SmallAutomaton automaton;
  size_t mistakes;
} AutomatonAnnealing;

static void batch_put(WordBatch *batch, size_t index, Labelled word, size_t positions) {
  size_t start = positions - word.length;
  bit_set(batch->starting[start].lanes, index);
  FOR_EACH_BIT (i, &word.letters, 1) bit_set(batch->ones[start + i].lanes, index);
  bit_set(batch->with_label[word.label].lanes, index);
}

static Status open_annealing(Arena *arena, FittingTask task, void **state) {
  Words words = task.words;
  size_t batch_count = (words.count + BATCH_SIZE - 1) / BATCH_SIZE;
  AutomatonAnnealing *annealing = NEW(arena, AutomatonAnnealing, 1);
  WordBatch *batches = NEW(arena, WordBatch, batch_count);
  if (!annealing || !batches) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < words.count; i++)
    batch_put(&batches[i / BATCH_SIZE], i % BATCH_SIZE, words.at[i], words.length);
  *annealing = (AutomatonAnnealing){.only_dfas = task.family->kind == REPRESENTATION_DFA,
                                    .words = words.count,
                                    .positions = words.length,
                                    .batches = batches,
                                    .batch_count = batch_count};
  *state = annealing;
  return DIMSAT_OK;
}

/* ---- Counting the mistakes */

/* Sets at[q] to the words of the batch that can end in state q. */
INLINE void run_batch(const AutomatonAnnealing *annealing, const WordBatch *batch, BatchSet *at) {
  size_t bytes = annealing->states * sizeof *at;
  memset(at, 0, bytes);
  at[0] = batch->starting[0];
  for (size_t position = 0; position < annealing->positions; position++) {
    BatchSet next[ANNEALED_STATES];
    memset(next, 0, bytes);
    next[0] = batch->starting[position + 1];
    const Word *ones = batch->ones[position].lanes;
    for (size_t move = 0; move < 2 * annealing->states; move++) {
      const Word *from = at[move / 2].lanes;
      Word flip = move % 2 ? 0 : ~(Word)0; /* turns `ones` into those with the move's letter */
      for (Word targets = annealing->automaton.moves[move]; targets; targets &= targets - 1) {
        Word *to = next[word_first(targets)].lanes;
        for (size_t lane = 0; lane < ANNEALING_LANES; lane++)
          to[lane] |= from[lane] & (ones[lane] ^ flip);
      }
    }
    memcpy(at, next, bytes);
  }
}

/* Also gives each state the label of most of the words that end in it. */
HOT static size_t dfa_mistakes(AutomatonAnnealing *annealing) {
  size_t ending[ANNEALED_STATES][2] = {{0}}; /* by state and label */
  for (size_t b = 0; b < annealing->batch_count; b++) {
    const WordBatch *batch = &annealing->batches[b];
    BatchSet at[ANNEALED_STATES];
    run_batch(annealing, batch, at);
    for (size_t q = 0; q < annealing->states; q++)
      for (size_t label = 0; label < 2; label++)
        ending[q][label] +=
            bits_count_common(at[q].lanes, batch->with_label[label].lanes, ANNEALING_LANES);
  }
  size_t mistakes = 0;
  for (size_t q = 0; q < annealing->states; q++) {
    bit_put(&annealing->automaton.accepting, q, ending[q][1] > ending[q][0]);
    mistakes += MIN(ending[q][0], ending[q][1]);
  }
  return mistakes;
}

HOT static size_t nfa_mistakes(const AutomatonAnnealing *annealing) {
  size_t mistakes = 0;
  for (size_t b = 0; b < annealing->batch_count; b++) {
    const WordBatch *batch = &annealing->batches[b];
    BatchSet at[ANNEALED_STATES];
    run_batch(annealing, batch, at);
    BatchSet accepted = {{0}};
    FOR_EACH_BIT (q, &annealing->automaton.accepting, 1)
      for (size_t lane = 0; lane < ANNEALING_LANES; lane++)
        accepted.lanes[lane] |= at[q].lanes[lane];
    for (size_t lane = 0; lane < ANNEALING_LANES; lane++) {
      Word wrongly_accepted = accepted.lanes[lane] & batch->with_label[0].lanes[lane];
      Word wrongly_rejected = ~accepted.lanes[lane] & batch->with_label[1].lanes[lane];
      mistakes += word_count(wrongly_accepted | wrongly_rejected);
    }
  }
  return mistakes;
}

/* An estimate for one count and the change before it. */
static size_t steps_per_change(const AutomatonAnnealing *annealing) {
  return annealing->batch_count * annealing->positions * annealing->states / 3 + 8;
}

/* ---- The walk */

/* As a set. */
static Word random_state(AutomatonAnnealing *annealing) {
  return word_bit(random_below(&annealing->random, annealing->states));
}

static bool coin(AutomatonAnnealing *annealing) { return random_below(&annealing->random, 2); }

static void restart(AutomatonAnnealing *annealing, const FittingTurn *turn) {
  size_t most_wanted = MIN(turn->upper - 1, 2 * turn->lower);
  size_t most = MIN(most_wanted, ANNEALED_STATES);
  size_t least = MIN(turn->lower, most);
  annealing->deterministic = annealing->only_dfas || coin(annealing);
  size_t states = least + random_below(&annealing->random, most - least + 1);
  assert(states >= 1);
  annealing->states = states;
  for (size_t move = 0; move < 2 * states; move++)
    annealing->automaton.moves[move] = random_state(annealing);
  annealing->automaton.accepting = random_state(annealing);
  annealing->mistakes = annealing->words; /* so the first change is kept */
  annealing->changes_left = ANNEALING_CHANGES * states * states;
  double hottest = ANNEALING_HEAT * sqrt((double)annealing->words);
  annealing->temperature = hottest * random_unit(&annealing->random);
}

/* Changes a move or, in an NFA, perhaps the accepting states. */
static void change(AutomatonAnnealing *annealing) {
  SmallAutomaton *automaton = &annealing->automaton;
  size_t moves = 2 * annealing->states;
  size_t choices = annealing->deterministic ? moves : moves + 1;
  size_t choice = random_below(&annealing->random, choices);
  Word *set = choice < moves ? &automaton->moves[choice] : &automaton->accepting;
  if (annealing->deterministic || coin(annealing))
    *set = random_state(annealing);
  else
    *set ^= random_state(annealing);
}

/* The rule of Metropolis: d more mistakes are kept with the chance exp(-d / temperature). */
static bool keeps_change(AutomatonAnnealing *annealing, size_t mistakes) {
  double more = (double)mistakes - (double)annealing->mistakes;
  double tolerated = -annealing->temperature * log(1 - random_unit(&annealing->random));
  return more <= tolerated;
}

static Status hand_over(const AutomatonAnnealing *annealing, FittingTurn *turn) {
  const SmallAutomaton *automaton = &annealing->automaton;
  Representation *out = turn->draft;
  representation_clear(out);
  out->size = annealing->states;
  for (size_t q = 0; q < out->size; q++) {
    RepresentationNode node = node_leaf(bit_get(&automaton->accepting, q));
    if (annealing->deterministic)
      for (size_t letter = 0; letter < 2; letter++)
        node.next[letter] = word_first(automaton->moves[2 * q + letter]);
    TRY(PUSH(turn->arena, out->nodes, node));
  }
  if (!annealing->deterministic) {
    TRY(representation_reset_moves(turn->arena, out));
    for (size_t move = 0; move < 2 * out->size; move++)
      *rows_at(&out->moves, move) = automaton->moves[move];
  }
  turn->found = true;
  return DIMSAT_OK;
}

/* One change. */
static Status advance(void *state, FittingTurn *turn) {
  AutomatonAnnealing *annealing = state;
  if (!annealing->changes_left || annealing->states >= turn->upper) restart(annealing, turn);
  annealing->changes_left--;
  SmallAutomaton before = annealing->automaton;
  change(annealing);
  size_t mistakes = annealing->deterministic ? dfa_mistakes(annealing) : nfa_mistakes(annealing);
  TRY(turn_spend(turn, steps_per_change(annealing)));
  if (!mistakes) return hand_over(annealing, turn);
  if (keeps_change(annealing, mistakes))
    annealing->mistakes = mistakes;
  else
    annealing->automaton = before;
  return DIMSAT_OK;
}

const FittingMethod AUTOMATON_ANNEALING = {.open = open_annealing, .advance = advance};
