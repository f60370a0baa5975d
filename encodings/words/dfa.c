/* A complete DFA of at most m states agrees with the words.
 *
 * Variables, and the breadth-first numbering that breaks symmetry: see automaton.h.
 * Clauses: each state has exactly one move on each letter. If u leads to p and p moves to q on a,
 * then ua leads to q. If p moves to q on a and av has the word's label from p, then v has it from
 * q. If the first half of a word leads to q, the second half has the word's label from q.
 * Size: m variables and O(m^2) clauses for each distinct prefix and suffix.
 * Why it is right: by induction along a word, its first half leads to the true state, and from
 * there on the rest has the word's label, down to the empty suffix. A DFA's own runs are a model.
 */
#include "encodings/words/automaton.h"

static Status open_dfa(Cnf *cnf, Outline outline, void **out) {
  TRY(automaton_open(cnf, outline, out));
  const Automaton *dfa = *out;
  for (size_t row = 0; row < 2 * outline.size; row++) choose_one(cnf, dfa->move, row);
  return cnf->status;
}

static void step(const Automaton *dfa, Side side, Block shorter, Block longer, bool letter,
                 bool label) {
  for (size_t p = 0; p < dfa->outline.size; p++)
    for (size_t q = 0; q < dfa->outline.size; q++) {
      Literal move = automaton_move(dfa, p, letter, q);
      if (side == PREFIX)
        CLAUSE(dfa->cnf, -move, -block_at(shorter, p), block_at(longer, q));
      else
        CLAUSE(dfa->cnf, -move, -literal_if(block_at(longer, p), label),
               literal_if(block_at(shorter, q), label));
    }
}

static void agree_dfa(void *encoder, Labelled word, Literal guard) {
  Automaton *dfa = encoder;
  /* The clauses of a prefix do not depend on the label. */
  Labelled unlabelled = {.letters = word.letters, .length = word.length};
  Block leads = automaton_half(dfa, PREFIX, unlabelled, step);
  Block accepted = automaton_half(dfa, SUFFIX, word, step);
  for (size_t q = 0; q < dfa->outline.size; q++)
    CLAUSE(dfa->cnf, -guard, -block_at(leads, q), literal_if(block_at(accepted, q), word.label));
}

static Status decode_dfa(const void *encoder, Arena *arena, Model model, Form *out) {
  const Automaton *dfa = encoder;
  TRY(automaton_decode_states(dfa, arena, model, out));
  for (size_t row = 0; row < 2 * out->size; row++)
    out->nodes.at[row / 2].next[row % 2] = chosen_one(model, dfa->move, row);
  return DIMSAT_OK;
}

const WordEncoding DFA_ENCODING = {open_dfa, agree_dfa, decode_dfa};
