/* A DFA under construction. Each word runs as far as the moves chosen so far take it, and its
 * suffix waits at the first move that is missing. The same suffix at one state with both labels is
 * a conflict, whatever the other moves will be. This is state merging without the prefix tree, and
 * the words may have any lengths. */
#ifndef DIMSAT_FITTING_PARTIAL_DFA_H
#define DIMSAT_FITTING_PARTIAL_DFA_H

#include "encodings/words/representation.h"

#define NO_DFA_STATE UINT32_MAX

/* Move 2p + a is that of state p on the letter a. */
typedef struct {
  uint32_t target;  /* or NO_DFA_STATE */
  uint32_t newest;  /* of the suffixes that wait here, or 0 */
  uint32_t waiting; /* how many */
} DfaMove;

/* What is left of a word when it has come to `state`. An empty one labels that state. */
typedef struct {
  Word letters;
  uint32_t state;
  uint32_t next_at_move, next_in_bucket; /* older suffixes, or 0 */
  uint8_t length;
  bool label;
} DfaSuffix;

typedef struct {
  Arena *arena;
  VECTOR(DfaMove) moves;
  VECTOR(DfaSuffix) suffixes; /* a stack, whose entry 0 is unused */
  /* A hash table of the suffixes, chained newest first, so that it too is undone like a stack. */
  uint32_t *buckets;
  unsigned bucket_shift; /* from a hash to its bucket */
  size_t steps;          /* suffixes that were run */
} PartialDfa;

/* One state and no move. */
Status partial_dfa_open(Arena *arena, Words words, PartialDfa *out);
static inline size_t partial_dfa_states(const PartialDfa *dfa) { return dfa->moves.count / 2; }

/* What it takes to undo the choice of a move. */
typedef struct {
  size_t move, suffixes, states;
} PartialDfaMark;

static inline PartialDfaMark partial_dfa_mark(const PartialDfa *dfa, size_t move) {
  return (PartialDfaMark){
      .move = move, .suffixes = dfa->suffixes.count, .states = partial_dfa_states(dfa)};
}

/* Gives a missing move its target, which may be the first state that does not exist yet. That never
 * conflicts. After a conflict, the choice must be undone. */
Status partial_dfa_choose(PartialDfa *dfa, size_t move, size_t target, bool *consistent);
void partial_dfa_undo(PartialDfa *dfa, PartialDfaMark mark);

/* Makes the missing moves loops. If no suffix waits at one, the DFA agrees with the words. */
Status partial_dfa_complete(const PartialDfa *dfa, Arena *arena, Representation *out);

#endif
