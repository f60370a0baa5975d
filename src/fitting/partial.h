/* A DFA under construction. Each word runs as far as the moves chosen so far take it, and its rest
 * waits at the first move that is missing. The same rest at one state with both labels is a
 * conflict, whatever the other moves will be. This is state merging without the prefix tree. */
#ifndef DIMSAT_FITTING_PARTIAL_H
#define DIMSAT_FITTING_PARTIAL_H

#include "encodings/words/representation.h"

/* Slot 2p + a is the move of state p on the letter a. */
typedef struct {
  uint32_t target;  /* or NO_TARGET */
  uint32_t newest;  /* of the rests that wait here, or 0 */
  uint32_t waiting; /* how many */
} Slot;
#define NO_TARGET UINT32_MAX

typedef struct {
  Word letters;
  uint32_t state, older, collided; /* the next rest in its slot and in its bucket, or 0 */
  uint8_t length;
  bool label;
} Rest;

typedef struct {
  Arena *arena;
  VECTOR(Slot) slots;
  VECTOR(Rest) rests; /* a stack, whose entry 0 is unused */
  uint32_t *buckets;
  unsigned shift; /* from a hash to its bucket */
  size_t steps;   /* rests that were run */
} Partial;

/* One state and no move. */
Status partial_open(Arena *arena, Words words, Partial *out);
static inline size_t partial_states(const Partial *dfa) { return dfa->slots.count / 2; }

/* What partial_undo needs to take back a move. */
typedef struct {
  size_t slot, rests, states;
} Undo;

static inline Undo partial_mark(const Partial *dfa, size_t slot) {
  return (Undo){slot, dfa->rests.count, partial_states(dfa)};
}
/* Gives a slot its target, which may be the first state that does not exist yet. That never
 * conflicts. After a conflict, the move must be taken back. */
Status partial_move(Partial *dfa, size_t slot, size_t target, bool *consistent);
void partial_undo(Partial *dfa, Undo undo);

/* Once no rest waits at a missing move: a complete DFA that agrees with the words. */
Status partial_complete(const Partial *dfa, Arena *arena, Form *out);

#endif
