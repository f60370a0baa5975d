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

static Status open_dfa(Cnf *cnf, WordEncodingOptions options, void **out) {
  TRY(automaton_open(cnf, options, out));
  const AutomatonEncoder *dfa = *out;
  for (size_t row = 0; row < 2 * options.size; row++) choose_one(cnf, dfa->move, row);
  return cnf->status;
}

static void write_step(const AutomatonEncoder *dfa, AffixStep step, bool label) {
  for (size_t p = 0; p < dfa->options.size; p++)
    for (size_t q = 0; q < dfa->options.size; q++) {
      Literal move = automaton_move(dfa, p, step.letter, q);
      if (step.side == PREFIX)
        CLAUSE(dfa->cnf, -move, -block_at(step.shorter, p), block_at(step.longer, q));
      else
        CLAUSE(dfa->cnf, -move, -literal_if(block_at(step.longer, p), label),
               literal_if(block_at(step.shorter, q), label));
    }
}

static void agree_dfa(void *encoder, Labelled word, Literal guard) {
  AutomatonEncoder *dfa = encoder;
  /* The clauses of a prefix do not depend on the label. */
  Labelled unlabelled = {.letters = word.letters, .length = word.length};
  Block leads = automaton_half(dfa, PREFIX, unlabelled, write_step);
  Block accepted = automaton_half(dfa, SUFFIX, word, write_step);
  for (size_t q = 0; q < dfa->options.size; q++)
    CLAUSE(dfa->cnf, -guard, -block_at(leads, q), literal_if(block_at(accepted, q), word.label));
}

static Status decode_dfa(const void *encoder, Arena *arena, Model model, Representation *out) {
  const AutomatonEncoder *dfa = encoder;
  TRY(automaton_decode_states(dfa, arena, model, out));
  for (size_t state = 0; state < out->size; state++)
    for (size_t letter = 0; letter < 2; letter++)
      out->nodes.at[state].next[letter] = chosen_one(model, dfa->move, 2 * state + letter);
  return DIMSAT_OK;
}

const WordEncoding DFA_ENCODING = {.open = open_dfa, .agree = agree_dfa, .decode = decode_dfa};
