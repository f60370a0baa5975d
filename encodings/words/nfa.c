/* An NFA of at most m states, with one start and no empty moves, agrees with the words.
 *
 * Variables, and the breadth-first numbering that breaks symmetry: see automaton.h. There is also
 * one variable for each conjunction in the clauses of a positive word.
 * Clauses: ua leads to q exactly if u leads to some p that moves to q on a; av is accepted from p
 * exactly if p moves on a to some q that accepts v; and a word is positive exactly if its first
 * half leads to a state that accepts the second. Negative words write only the "if" of each, and
 * positive words the "only if".
 * Size: O(m^2) variables and clauses for each distinct prefix and suffix.
 * Why it is right: along a negative word the variables include the true sets of states, and along
 * a positive word they lie within them. The true sets are a model. */
#include "encodings/words/automaton.h"

/* Some q has both states(q) and the variable `first + q * stride`. If `label`, that follows from
 * `result`; if not, `result` follows from it. */
static void meet(Cnf *cnf, Literal result, Block states, Literal first, size_t stride, bool label) {
  Block both = auxiliary_block(cnf, label ? states.count : 0);
  for (size_t q = 0; q < states.count; q++) {
    Literal state = block_at(states, q), other = first + (Literal)(q * stride);
    if (label) {
      CLAUSE(cnf, -block_at(both, q), state);
      CLAUSE(cnf, -block_at(both, q), other);
    } else {
      CLAUSE(cnf, -state, -other, result);
    }
  }
  if (!label) return;
  cnf_add(cnf, -result);
  for (size_t q = 0; q < both.count; q++) cnf_add(cnf, block_at(both, q));
  cnf_end(cnf);
}

static void step(const Automaton *nfa, Side side, Block shorter, Block longer, bool letter,
                 bool label) {
  size_t states = nfa->outline.size;
  for (size_t q = 0; q < states; q++) {
    Literal result = block_at(longer, q);
    if (side == PREFIX)
      meet(nfa->cnf, result, shorter, automaton_move(nfa, 0, letter, q), 2 * states, label);
    else
      meet(nfa->cnf, result, shorter, automaton_move(nfa, q, letter, 0), 1, label);
  }
}

static void agree_nfa(void *encoder, Labelled word, Literal guard) {
  Automaton *nfa = encoder;
  Block leads = automaton_half(nfa, PREFIX, word, step);
  Block accepted = automaton_half(nfa, SUFFIX, word, step);
  meet(nfa->cnf, literal_if(guard, word.label), leads, accepted.first, 1, word.label);
}

static Status decode_nfa(const void *encoder, Arena *arena, Model model, Form *out) {
  const Automaton *nfa = encoder;
  TRY(automaton_decode_states(nfa, arena, model, out));
  TRY(form_clear_moves(arena, out));
  for (size_t row = 0; row < 2 * out->size; row++)
    for (size_t q = 0; q < out->size; q++)
      bit_put(rows_at(&out->moves, row), q, model_holds(model, block_cell(nfa->move, row, q)));
  return DIMSAT_OK;
}

const WordEncoding NFA_ENCODING = {automaton_open, agree_nfa, decode_nfa};
