/* The words of length n that automata accept. Each transition table is run once on all the words,
 * and then given every set of accepting states. State 0 is the start. */
#include "families/combine.h"

#include <math.h>

/* No listing gets this far: there are over 10^10 tables with 8 states. */
enum { MOST_STATES = 16 };
typedef uint32_t States;

typedef struct {
  Listing *listing;
  size_t n, states;
  States next[2 * MOST_STATES]; /* at 2q + b: where letter b leads from state q */
  States *reached;              /* by prefix: the empty one is 1, and p then b is 2p + b */
  Rows ending;                  /* by state: the words that can end there */
  Rows unions;                  /* room for one row a state */
} Automaton;

static void run_all_words(Automaton *a) {
  size_t words = word_bit(a->n);
  a->reached[1] = 1;
  for (size_t prefix = 1; prefix < words; prefix++) {
    States zero = 0, one = 0;
    for (States rest = a->reached[prefix]; rest; rest &= rest - 1) {
      zero |= a->next[2 * word_first(rest)];
      one |= a->next[2 * word_first(rest) + 1];
    }
    a->reached[2 * prefix] = zero;
    a->reached[2 * prefix + 1] = one;
  }
  bits_clear(a->ending.bits, a->states * a->ending.words);
  for (size_t x = 0; x < words; x++)
    for (States rest = a->reached[words + x]; rest; rest &= rest - 1)
      bit_set(rows_at(&a->ending, word_first(rest)), x);
}

/* Counts through the sets of states in which some word ends. Row q of `unions` holds the words that
 * end in the chosen states from the q-th on. */
static Status add_languages(Automaton *a) {
  run_all_words(a);
  size_t live[MOST_STATES], count = 0, words = a->ending.words;
  for (size_t q = 0; q < a->states; q++)
    if (bits_any(rows_at(&a->ending, q), words)) live[count++] = q;
  bits_clear(a->unions.bits, (count + 1) * words);
  TRY(listing_queue(a->listing, a->unions.bits));
  for (Word chosen = 1; chosen < word_bit(count); chosen++) {
    size_t q = word_first(chosen);
    Word higher = chosen & (chosen - 1), *row = rows_at(&a->unions, q);
    const Word *rest = rows_at(&a->unions, higher ? word_first(higher) : count);
    for (size_t w = 0; w < words; w++) row[w] = rest[w] | rows_at(&a->ending, live[q])[w];
    TRY(listing_queue(a->listing, row));
  }
  return DIMSAT_OK;
}

/* Fills in the table from `entry` on. The states are numbered as a breadth-first search meets
 * them, `met` so far, which gives each automaton without unreachable states once. */
static Status extend_dfa(Automaton *a, size_t entry, size_t met) {
  if (entry == 2 * met) return met == a->states ? add_languages(a) : DIMSAT_OK;
  for (size_t q = 0; q <= met && q < a->states && !listing_is_complete(a->listing); q++) {
    a->next[entry] = (States)word_bit(q);
    TRY(extend_dfa(a, entry + 1, met + (q == met)));
  }
  return DIMSAT_OK;
}

/* The same, where the new states among a transition's targets are the next in number. */
static Status extend_nfa(Automaton *a, size_t entry, size_t met) {
  if (entry == 2 * met) return met == a->states ? add_languages(a) : DIMSAT_OK;
  for (size_t now = met; now <= a->states; now++)
    for (Word old = 0; old < word_bit(met) && !listing_is_complete(a->listing); old++) {
      a->next[entry] = (States)(word_bit(now) - word_bit(met) + old);
      TRY(extend_nfa(a, entry + 1, now));
    }
  return DIMSAT_OK;
}

static Status list_languages(Arena *scratch, const Request *request, Listing *listing) {
  /* Every set of words is in the class, and finding all the sizes would take too long. */
  if (!request->bounded && request->n > 3) {
    listing->sized = false;
    return list_every_labelling(listing);
  }
  Automaton a = {.listing = listing, .n = request->n};
  a.reached = NEW(scratch, States, 2 * request->points);
  if (!a.reached) return DIMSAT_NO_MEMORY;
  TRY(rows_new(scratch, request->points, MOST_STATES, &a.ending));
  TRY(rows_new(scratch, request->points, MOST_STATES + 1, &a.unions));
  for (a.states = 1; a.states <= request->bound && !listing_is_complete(listing); a.states++) {
    if (a.states > MOST_STATES)
      return run_fail(scratch->run, DIMSAT_TOO_LARGE, "over the limit of %d states", MOST_STATES);
    TRY(listing_next_size(listing));
    TRY(request->family == &family_nfa ? extend_nfa(&a, 0, 1) : extend_dfa(&a, 0, 1));
    TRY(listing_flush(listing));
  }
  return DIMSAT_OK;
}

/* After d letters there are 2^d prefixes, and at most 2^(2^(n - d)) sets of endings. */
static size_t greatest(size_t n) {
  double states = 0;
  for (size_t d = 0; d <= n; d++) states += fmin(exp2((double)d), exp2(exp2((double)(n - d))));
  return (size_t)states;
}

/* A tree of 2^d - 1 states and two sinks compute any function of the first d letters. */
static Census census(const Request *request) {
  double states = (double)request->bound, tables = 0;
  if (!request->bound) return census_exact(0);
  if (!request->bounded) return census_exact(exp2((double)request->points));
  double decided = request->bound > 1 ? exp2(logb(states - 1)) : 1;
  if (request->bound == greatest(request->n)) decided = (double)request->points;
  for (size_t k = 1; k <= request->bound && isfinite(tables); k++) {
    double targets = request->family == &family_nfa ? exp2((double)k) : (double)k;
    tables += pow(targets, 2 * (double)k) * exp2((double)k) / tgamma(fmin((double)k, 99));
  }
  return (Census){exp2(fmin(decided, (double)request->points)), tables};
}

const Family family_dfa = {
    .name = "dfa",
    .summary = "the words of length n that a DFA accepts; size: states",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .greatest_size = greatest,
    .census = census,
    .list = list_languages,
};

const Family family_nfa = {
    .name = "nfa",
    .summary = "the words of length n that an NFA accepts; size: states",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .greatest_size = greatest,
    .census = census,
    .list = list_languages,
};
