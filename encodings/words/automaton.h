/* What the encodings of a DFA and an NFA with m states share. State 0 is the start.
 *
 * Variables: move(2p + a, q) and accepts(q). A word of any length is cut in the middle. Its
 * prefixes up to the cut have variables "it leads to q", and its suffixes from the cut "it is
 * accepted from q". Words share them, so both halves are tries, which is far smaller than one trie
 * of whole prefixes.
 *
 * Symmetry: the states are numbered breadth first. If first(q) is the least row of `move` with a
 * move to q, then first(q) < 2q and first(q) <= first(q + 1). That makes all m states reachable,
 * which costs nothing: some move of a smaller DFA enters the start or is not the first into its
 * state, and can go to a copy of that state; a smaller NFA can move to a new dead state. */
#ifndef DIMSAT_ENCODINGS_WORDS_AUTOMATON_H
#define DIMSAT_ENCODINGS_WORDS_AUTOMATON_H

#include "encodings/words/encoding.h"

/* A node of either trie. */
typedef struct {
  Block states;
  size_t longer[2]; /* by letter; 0 if there is none yet */
  bool written[2];  /* by label: the clauses that words with it need */
} Affix;

typedef struct {
  Cnf *cnf;
  WordEncodingOptions options;
  Block move, accepts;
  VECTOR(Affix) affixes; /* the roots, at PREFIX and SUFFIX, and then the rest */
} AutomatonEncoder;

typedef enum { PREFIX, SUFFIX } AffixSide;

/* An edge of a trie: the variables of an affix, and of the one that is shorter by `letter`. */
typedef struct {
  AffixSide side;
  Block shorter, longer;
  bool letter;
} AffixStep;

/* Writes the clauses of a step that words with this label need. */
typedef void AffixClauses(const AutomatonEncoder *automaton, AffixStep step, bool label);

static inline Literal automaton_move(const AutomatonEncoder *automaton, size_t from, bool letter,
                                     size_t to) {
  return block_cell(automaton->move, 2 * from + letter, to);
}

Status automaton_open(Cnf *cnf, WordEncodingOptions options, void **out);
/* The variables of one half of the word. Takes each step that no word with its label has taken. */
Block automaton_half(AutomatonEncoder *automaton, AffixSide side, Labelled word,
                     AffixClauses *write);
/* Fills in the states and whether they accept, but no moves. */
Status automaton_decode_states(const AutomatonEncoder *automaton, Arena *arena, Model model,
                               Representation *out);

#endif
