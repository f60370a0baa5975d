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

/* A set of states, given by the variables first + q * stride. */
typedef struct {
  Literal first;
  size_t stride;
} StateVariables;

static Literal state_variable(StateVariables set, size_t state) {
  return set.first + (Literal)(state * set.stride);
}

/* `result` implies that the two sets of states meet. */
static void meet_if(Cnf *cnf, Literal result, Block states, StateVariables others) {
  Block both = auxiliary_block(cnf, states.count);
  for (size_t q = 0; q < states.count; q++) {
    CLAUSE(cnf, -block_at(both, q), block_at(states, q));
    CLAUSE(cnf, -block_at(both, q), state_variable(others, q));
  }
  cnf_add(cnf, -result);
  for (size_t q = 0; q < both.count; q++) cnf_add(cnf, block_at(both, q));
  cnf_end(cnf);
}

/* If they meet, `result` holds. */
static void meet_only_if(Cnf *cnf, Literal result, Block states, StateVariables others) {
  for (size_t q = 0; q < states.count; q++)
    CLAUSE(cnf, -block_at(states, q), -state_variable(others, q), result);
}

/* The half of "`result` holds exactly if the sets meet" that words with this label need. */
static void meet(Cnf *cnf, Literal result, Block states, StateVariables others, bool label) {
  if (label)
    meet_if(cnf, result, states, others);
  else
    meet_only_if(cnf, result, states, others);
}

static void write_step(const AutomatonEncoder *nfa, AffixStep step, bool label) {
  size_t states = nfa->options.size;
  for (size_t q = 0; q < states; q++) {
    StateVariables predecessors = {.first = automaton_move(nfa, 0, step.letter, q),
                                   .stride = 2 * states};
    StateVariables successors = {.first = automaton_move(nfa, q, step.letter, 0), .stride = 1};
    StateVariables adjacent = step.side == PREFIX ? predecessors : successors;
    meet(nfa->cnf, block_at(step.longer, q), step.shorter, adjacent, label);
  }
}

static void agree_nfa(void *encoder, Labelled word, Literal guard) {
  AutomatonEncoder *nfa = encoder;
  Block leads = automaton_half(nfa, PREFIX, word, write_step);
  Block accepted = automaton_half(nfa, SUFFIX, word, write_step);
  StateVariables accepting = {.first = accepted.first, .stride = 1};
  meet(nfa->cnf, literal_if(guard, word.label), leads, accepting, word.label);
}

static Status decode_nfa(const void *encoder, Arena *arena, Model model, Representation *out) {
  const AutomatonEncoder *nfa = encoder;
  TRY(automaton_decode_states(nfa, arena, model, out));
  TRY(representation_reset_moves(arena, out));
  for (size_t row = 0; row < 2 * out->size; row++)
    for (size_t q = 0; q < out->size; q++)
      bit_put(rows_at(&out->moves, row), q, model_holds(model, block_cell(nfa->move, row, q)));
  return DIMSAT_OK;
}

const WordEncoding NFA_ENCODING = {
    .open = automaton_open, .agree = agree_nfa, .decode = decode_nfa};
