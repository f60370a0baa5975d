#include "fitting/partial.h"

INLINE uint32_t *bucket_of(const Partial *dfa, const Rest *rest) {
  Word place = (Word)rest->state << 7 | rest->length;
  Word hash = (rest->letters ^ place * 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
  return &dfa->buckets[hash >> dfa->shift];
}

INLINE Slot *slot_of(const Partial *dfa, const Rest *rest) {
  return &dfa->slots.at[2 * (size_t)rest->state + (rest->letters & 1)];
}

/* Runs a rest until it ends or has to wait, and returns false on a conflict. There must be room. */
INLINE bool run_rest(Partial *dfa, Rest rest) {
  for (uint32_t next; rest.length && (next = slot_of(dfa, &rest)->target) != NO_TARGET;) {
    rest.state = next;
    rest.letters >>= 1;
    rest.length--;
  }
  uint32_t *bucket = bucket_of(dfa, &rest);
  for (uint32_t at = *bucket; at; at = dfa->rests.at[at].collided) {
    const Rest *other = &dfa->rests.at[at];
    if (other->letters == rest.letters && other->state == rest.state &&
        other->length == rest.length)
      return other->label == rest.label;
  }
  rest.collided = *bucket;
  *bucket = (uint32_t)dfa->rests.count;
  if (rest.length) {
    Slot *slot = slot_of(dfa, &rest);
    rest.older = slot->newest;
    slot->newest = *bucket;
    slot->waiting++;
  }
  dfa->rests.at[dfa->rests.count++] = rest;
  return true;
}

static Status add_state(Partial *dfa) {
  TRY(PUSH(dfa->arena, dfa->slots, (Slot){.target = NO_TARGET}));
  return PUSH(dfa->arena, dfa->slots, (Slot){.target = NO_TARGET});
}

Status partial_open(Arena *arena, Words words, Partial *out) {
  /* A word waits at most once at each of its positions. */
  size_t most_rests = words.count * (words.length + 1);
  if (most_rests >= UINT32_MAX / 2)
    return run_fail(arena->run, DIMSAT_TOO_LARGE, "the words are over the limit of 2^31 letters");
  unsigned bits = 4;
  while ((size_t)1 << bits < most_rests) bits++;
  *out = (Partial){.arena = arena, .shift = WORD_BITS - bits};
  out->buckets = NEW(arena, uint32_t, (size_t)1 << bits);
  if (!out->buckets) return DIMSAT_NO_MEMORY;
  TRY(add_state(out));
  TRY(RESERVE(arena, out->rests, words.count + 1));
  out->rests.count = 1;
  for (size_t i = 0; i < words.count; i++)
    run_rest(out, (Rest){.letters = words.at[i].letters,
                         .length = words.at[i].length,
                         .label = words.at[i].label});
  return DIMSAT_OK;
}

Status partial_move(Partial *dfa, size_t slot, size_t target, bool *consistent) {
  if (target == partial_states(dfa)) TRY(add_state(dfa));
  TRY(RESERVE(dfa->arena, dfa->rests, dfa->rests.count + dfa->slots.at[slot].waiting));
  dfa->slots.at[slot].target = (uint32_t)target;
  *consistent = true;
  for (uint32_t at = dfa->slots.at[slot].newest; at && *consistent; at = dfa->rests.at[at].older) {
    dfa->steps++;
    *consistent = run_rest(dfa, dfa->rests.at[at]);
  }
  return DIMSAT_OK;
}

void partial_undo(Partial *dfa, Undo undo) {
  while (dfa->rests.count > undo.rests) {
    const Rest *rest = &dfa->rests.at[--dfa->rests.count];
    *bucket_of(dfa, rest) = rest->collided;
    if (!rest->length) continue;
    Slot *slot = slot_of(dfa, rest);
    slot->newest = rest->older;
    slot->waiting--;
  }
  dfa->slots.at[undo.slot].target = NO_TARGET;
  dfa->slots.count = 2 * undo.states;
}

Status partial_complete(const Partial *dfa, Arena *arena, Form *out) {
  out->size = partial_states(dfa);
  out->nodes.count = 0;
  for (size_t state = 0; state < out->size; state++) {
    Node node = node_leaf(false);
    for (size_t letter = 0; letter < 2; letter++) {
      uint32_t target = dfa->slots.at[2 * state + letter].target;
      node.next[letter] = target == NO_TARGET ? state : target;
    }
    TRY(PUSH(arena, out->nodes, node));
  }
  for (size_t at = 1; at < dfa->rests.count; at++) {
    const Rest *rest = &dfa->rests.at[at];
    if (!rest->length) out->nodes.at[rest->state].label = rest->label;
  }
  return DIMSAT_OK;
}
