/* A suffix that runs on is pushed again at its new place, and its old entry stays. So nothing below
 * the top of the stack ever changes, and undoing is popping. */
#include "fitting/partial_dfa.h"

/* Suffixes are numbered in 32 bits, with room to spare for the buckets' rounding up. */
enum { LOG_MOST_SUFFIXES = 31 };

/* Multiplicative hashing, by two odd constants of SplitMix64. */
INLINE uint32_t *bucket_of(const PartialDfa *dfa, const DfaSuffix *suffix) {
  Word place = (Word)suffix->state * 2 * MAX_WORD_LENGTH + suffix->length;
  Word hash = (suffix->letters ^ place * 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
  return &dfa->buckets[hash >> dfa->bucket_shift];
}

/* Of a suffix that is not empty. */
INLINE DfaMove *next_move(const PartialDfa *dfa, const DfaSuffix *suffix) {
  return &dfa->moves.at[2 * (size_t)suffix->state + letter_at(suffix->letters, 0)];
}

INLINE bool same_but_for_label(const DfaSuffix *a, const DfaSuffix *b) {
  return a->letters == b->letters && a->state == b->state && a->length == b->length;
}

/* Runs a suffix until it ends or has to wait, and returns false on a conflict. */
INLINE bool run_suffix(PartialDfa *dfa, DfaSuffix suffix) {
  while (suffix.length) {
    uint32_t target = next_move(dfa, &suffix)->target;
    if (target == NO_DFA_STATE) break;
    suffix.state = target;
    suffix.letters >>= 1;
    suffix.length--;
  }

  uint32_t *bucket = bucket_of(dfa, &suffix);
  for (uint32_t at = *bucket; at; at = dfa->suffixes.at[at].next_in_bucket) {
    const DfaSuffix *other = &dfa->suffixes.at[at];
    if (same_but_for_label(other, &suffix)) return other->label == suffix.label;
  }

  ASSERT_HOT(dfa->suffixes.count < dfa->suffixes.capacity);
  uint32_t index = (uint32_t)dfa->suffixes.count++;
  suffix.next_in_bucket = *bucket;
  *bucket = index;
  if (suffix.length) {
    DfaMove *move = next_move(dfa, &suffix);
    suffix.next_at_move = move->newest;
    move->newest = index;
    move->waiting++;
  }
  dfa->suffixes.at[index] = suffix;
  return true;
}

static Status add_state(PartialDfa *dfa) {
  for (size_t letter = 0; letter < 2; letter++)
    TRY(PUSH(dfa->arena, dfa->moves, (DfaMove){.target = NO_DFA_STATE}));
  return DIMSAT_OK;
}

Status partial_dfa_open(Arena *arena, Words words, PartialDfa *out) {
  /* A word waits at most once at each of its positions. */
  size_t most_suffixes = words.count * (words.length + 1);
  if (most_suffixes >= word_bit(LOG_MOST_SUFFIXES))
    return run_fail(arena->run, DIMSAT_TOO_LARGE, "the words are over the limit of 2^%d letters",
                    LOG_MOST_SUFFIXES);
  unsigned bucket_bits = 1; /* a shift by all 64 bits would be undefined */
  while (word_bit(bucket_bits) < most_suffixes) bucket_bits++;
  *out = (PartialDfa){.arena = arena,
                      .buckets = NEW(arena, uint32_t, word_bit(bucket_bits)),
                      .bucket_shift = WORD_BITS - bucket_bits};
  if (!out->buckets) return DIMSAT_NO_MEMORY;
  TRY(add_state(out));
  TRY(RESERVE(arena, out->suffixes, words.count + 1));
  out->suffixes.count = 1;
  for (size_t i = 0; i < words.count; i++) {
    Labelled word = words.at[i];
    DfaSuffix whole = {.letters = word.letters, .length = word.length, .label = word.label};
    bool consistent = run_suffix(out, whole);
    assert(consistent); /* the words are distinct */
  }
  return DIMSAT_OK;
}

Status partial_dfa_choose(PartialDfa *dfa, size_t move, size_t target, bool *consistent) {
  if (target == partial_dfa_states(dfa)) TRY(add_state(dfa));
  DfaMove *chosen = &dfa->moves.at[move];
  ASSERT_HOT(chosen->target == NO_DFA_STATE && target < partial_dfa_states(dfa));
  TRY(RESERVE(dfa->arena, dfa->suffixes, dfa->suffixes.count + chosen->waiting));
  chosen->target = (uint32_t)target;
  *consistent = true;
  for (uint32_t at = chosen->newest; at && *consistent; at = dfa->suffixes.at[at].next_at_move) {
    dfa->steps++;
    *consistent = run_suffix(dfa, dfa->suffixes.at[at]);
  }
  return DIMSAT_OK;
}

void partial_dfa_undo(PartialDfa *dfa, PartialDfaMark mark) {
  while (dfa->suffixes.count > mark.suffixes) {
    dfa->suffixes.count--;
    const DfaSuffix *suffix = &dfa->suffixes.at[dfa->suffixes.count];
    *bucket_of(dfa, suffix) = suffix->next_in_bucket;
    if (!suffix->length) continue;
    DfaMove *move = next_move(dfa, suffix);
    move->newest = suffix->next_at_move;
    move->waiting--;
  }
  dfa->moves.at[mark.move].target = NO_DFA_STATE;
  dfa->moves.count = 2 * mark.states;
}

Status partial_dfa_complete(const PartialDfa *dfa, Arena *arena, Representation *out) {
  representation_clear(out);
  out->size = partial_dfa_states(dfa);
  for (size_t state = 0; state < out->size; state++) {
    RepresentationNode node = node_leaf(false);
    for (size_t letter = 0; letter < 2; letter++) {
      uint32_t target = dfa->moves.at[2 * state + letter].target;
      node.next[letter] = target == NO_DFA_STATE ? state : target;
    }
    TRY(PUSH(arena, out->nodes, node));
  }
  for (size_t at = 1; at < dfa->suffixes.count; at++) {
    const DfaSuffix *suffix = &dfa->suffixes.at[at];
    if (!suffix->length) out->nodes.at[suffix->state].label = suffix->label;
  }
  return DIMSAT_OK;
}
