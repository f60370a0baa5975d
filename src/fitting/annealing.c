/* Small automata by simulated annealing on the number of words with the wrong label. It restarts
 * often, at up to twice the lower bound, because a few spare states make it far easier to find an
 * automaton that made the labels. A batch of words runs at once, one in each bit. */
#include "base/random.h"
#include "fitting/method.h"
#include <math.h>

enum { MOST_STATES = WORD_BITS, BATCH = 4, BATCH_WORDS = BATCH * WORD_BITS };

/* A restart makes this many changes times the square of its states, at a temperature of up to this
 * times the root of the number of words. */
enum { CHANGES = 80 };
static const double HEAT = 0.1;

typedef struct {
  Word starts[MAX_WORD_LENGTH + 1][BATCH]; /* all words end together, so short ones start late */
  Word letters[MAX_WORD_LENGTH][BATCH], labelled[2][BATCH];
} Batch;

typedef struct {
  Word moves[2 * MOST_STATES], accepting; /* sets of states */
} Machine;

typedef struct {
  bool only_dfas, deterministic; /* the latter: since the last restart */
  size_t length, words, batch_count;
  Batch *batches;
  Machine machine;
  size_t states, mistakes, changes_left;
  double temperature;
  Random random;
} Search;

static Status open_search(Arena *arena, Task task, void **out) {
  Search *search = *out = NEW(arena, Search, 1);
  size_t count = (task.words.count + BATCH_WORDS - 1) / BATCH_WORDS;
  Batch *batches = NEW(arena, Batch, count);
  if (!search || !batches) return DIMSAT_NO_MEMORY;
  *search = (Search){.only_dfas = task.scheme->kind == &DFAS,
                     .length = task.words.length,
                     .words = task.words.count,
                     .batch_count = count,
                     .batches = batches};
  for (size_t w = 0; w < task.words.count; w++) {
    Batch *batch = &batches[w / BATCH_WORDS];
    Labelled word = task.words.at[w];
    bit_set(batch->labelled[word.label], w % BATCH_WORDS);
    size_t start = task.words.length - word.length;
    bit_set(batch->starts[start], w % BATCH_WORDS);
    FOR_EACH_BIT (i, &word.letters, 1) bit_set(batch->letters[start + i], w % BATCH_WORDS);
  }
  return DIMSAT_OK;
}

/* Sets at[q] to the words of the batch that end in state q. */
INLINE void run_batch(const Search *search, const Batch *batch, Word at[][BATCH]) {
  size_t bytes = search->states * sizeof *at;
  memset(at, 0, bytes);
  memcpy(at[0], batch->starts[0], sizeof *at);
  for (size_t i = 0; i < search->length; i++) {
    Word next[MOST_STATES][BATCH];
    memset(next, 0, bytes);
    memcpy(next[0], batch->starts[i + 1], sizeof *next);
    for (size_t row = 0; row < 2 * search->states; row++)
      for (Word to = search->machine.moves[row]; to; to &= to - 1)
        for (size_t w = 0; w < BATCH; w++)
          next[word_first(to)][w] |= at[row / 2][w] & (batch->letters[i][w] ^ (row % 2 - 1));
    memcpy(at, next, bytes);
  }
}

/* A DFA's states take the label of most of the words that end in them. */
HOT static size_t count_mistakes(Search *search) {
  size_t ending[MOST_STATES][2] = {{0}}, mistakes = 0;
  for (const Batch *batch = search->batches; batch < search->batches + search->batch_count;
       batch++) {
    Word at[MOST_STATES][BATCH], accepted[BATCH] = {0};
    run_batch(search, batch, at);
    if (search->deterministic) {
      for (size_t q = 0; q < search->states; q++)
        for (size_t label = 0; label < 2; label++)
          ending[q][label] += bits_count_common(at[q], batch->labelled[label], BATCH);
      continue;
    }
    FOR_EACH_BIT (q, &search->machine.accepting, 1)
      for (size_t w = 0; w < BATCH; w++) accepted[w] |= at[q][w];
    for (size_t w = 0; w < BATCH; w++)
      mistakes += word_count((accepted[w] & batch->labelled[0][w]) |
                             (~accepted[w] & batch->labelled[1][w]));
  }
  for (size_t q = 0; search->deterministic && q < search->states; q++) {
    bit_put(&search->machine.accepting, q, ending[q][1] > ending[q][0]);
    mistakes += MIN(ending[q][0], ending[q][1]);
  }
  return mistakes;
}

static Word random_state(Search *search) {
  return word_bit(random_below(&search->random, search->states));
}

static void restart(Search *search, const Turn *turn) {
  size_t most = MIN(MIN(turn->upper - 1, 2 * turn->lower), MOST_STATES);
  size_t least = MIN(turn->lower, most);
  search->deterministic = search->only_dfas || random_below(&search->random, 2);
  search->states = least + random_below(&search->random, most - least + 1);
  for (size_t row = 0; row < 2 * search->states; row++)
    search->machine.moves[row] = random_state(search);
  search->machine.accepting = random_state(search);
  search->mistakes = search->words;
  search->changes_left = CHANGES * search->states * search->states;
  search->temperature = HEAT * sqrt((double)search->words) * random_unit(&search->random);
}

static void change(Search *search) {
  size_t row = random_below(&search->random, 2 * search->states + !search->deterministic);
  Word *set = row < 2 * search->states ? &search->machine.moves[row] : &search->machine.accepting;
  if (search->deterministic || random_below(&search->random, 2))
    *set = random_state(search);
  else
    *set ^= random_state(search);
}

static Status accept(const Search *search, Turn *turn) {
  Form *form = turn->form;
  form->nodes.count = form->moves.count = 0;
  form->size = search->states;
  for (size_t q = 0; q < search->states; q++) {
    Node node = node_leaf(bit_get(&search->machine.accepting, q));
    for (size_t letter = 0; search->deterministic && letter < 2; letter++)
      node.next[letter] = word_first(search->machine.moves[2 * q + letter]);
    TRY(PUSH(turn->arena, form->nodes, node));
  }
  if (!search->deterministic) {
    TRY(form_clear_moves(turn->arena, form));
    bits_copy(form->moves.bits, search->machine.moves, 2 * form->size);
  }
  turn->found = true;
  return DIMSAT_OK;
}

static Status advance(void *context, Turn *turn) {
  Search *search = context;
  if (!search->changes_left || search->states >= turn->upper) restart(search, turn);
  search->changes_left--;
  Machine before = search->machine;
  change(search);
  size_t mistakes = count_mistakes(search);
  turn->steps += search->batch_count * search->length * search->states / 3 + 8;
  if (!mistakes) return accept(search, turn);
  double worse = (double)mistakes - (double)search->mistakes;
  if (worse <= -search->temperature * log(1 - random_unit(&search->random)))
    search->mistakes = mistakes;
  else
    search->machine = before;
  return turn_poll(turn);
}

const Method ANNEALING = {open_search, advance};
