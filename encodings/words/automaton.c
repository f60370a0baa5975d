#include "encodings/words/automaton.h"

/* entered(r) for a state says that one of the rows 0 to r has a move to it. */
static void number_breadth_first(const Automaton *automaton) {
  Cnf *cnf = automaton->cnf;
  Block previous = {0};
  for (size_t state = 1; state < automaton->outline.size && !cnf->status; state++) {
    Block entered = auxiliary_block(cnf, 2 * state);
    for (size_t row = 0; row < entered.count; row++) {
      Literal now = block_at(entered, row), before = row ? now - 1 : LITERAL_FALSE;
      Literal move = block_cell(automaton->move, row, state);
      CLAUSE(cnf, -now, before, move);
      CLAUSE(cnf, -before, now);
      CLAUSE(cnf, -move, now);
      if (row < previous.count) CLAUSE(cnf, -now, block_at(previous, row));
    }
    CLAUSE(cnf, block_at(entered, entered.count - 1));
    previous = entered;
  }
}

Status automaton_open(Cnf *cnf, Outline outline, void **out) {
  Automaton *automaton = *out = NEW(cnf->arena, Automaton, 1);
  if (!automaton) return DIMSAT_NO_MEMORY;
  *automaton = (Automaton){.cnf = cnf, .outline = outline};
  automaton->move = cnf_table(cnf, 2 * outline.size, outline.size,
                              "row 2p+a, column q: state p moves to q on the letter a");
  automaton->accepts = cnf_block(cnf, outline.size, "state q accepts");
  Block start = auxiliary_block(cnf, outline.size);
  for (size_t q = 0; q < outline.size; q++) CLAUSE(cnf, literal_if(block_at(start, q), q == 0));
  TRY(PUSH(cnf->arena, automaton->affixes, (Affix){.states = start}));
  TRY(PUSH(cnf->arena, automaton->affixes, (Affix){.states = automaton->accepts}));
  if (outline.break_symmetry) number_breadth_first(automaton);
  return cnf->status;
}

static size_t extend(Automaton *automaton, size_t affix, bool letter) {
  Cnf *cnf = automaton->cnf;
  if (automaton->affixes.at[affix].longer[letter])
    return automaton->affixes.at[affix].longer[letter];
  Affix longer = {.states = auxiliary_block(cnf, automaton->outline.size)};
  if (!cnf->status) cnf->status = PUSH(cnf->arena, automaton->affixes, longer);
  if (cnf->status) return affix;
  return automaton->affixes.at[affix].longer[letter] = automaton->affixes.count - 1;
}

Block automaton_half(Automaton *automaton, Side side, Labelled word, AffixStep *step) {
  size_t length = word.length, cut = length / 2, at = side;
  for (size_t i = 0; i < (side == PREFIX ? cut : length - cut) && !automaton->cnf->status; i++) {
    bool letter = letter_at(word.letters, side == PREFIX ? i : length - 1 - i);
    Block shorter = automaton->affixes.at[at].states;
    at = extend(automaton, at, letter);
    Affix *affix = &automaton->affixes.at[at];
    if (!affix->written[word.label])
      step(automaton, side, shorter, affix->states, letter, word.label);
    affix->written[word.label] = true;
  }
  return automaton->affixes.at[at].states;
}

Status automaton_decode_states(const Automaton *automaton, Arena *arena, Model model, Form *out) {
  out->size = automaton->outline.size;
  out->nodes.count = 0;
  for (size_t q = 0; q < out->size; q++)
    TRY(PUSH(arena, out->nodes, node_leaf(model_holds(model, block_at(automaton->accepts, q)))));
  return DIMSAT_OK;
}
