/* The variables of an automaton, their breadth-first numbering, and the two tries of affixes. */
#include "encodings/words/automaton.h"

/* entered(r) for a state says that one of the rows 0 to r has a move to it. */
static void number_breadth_first(const AutomatonEncoder *automaton) {
  Cnf *cnf = automaton->cnf;
  Block previous = {0};
  for (size_t state = 1; state < automaton->options.size && !cnf->status; state++) {
    Block entered = auxiliary_block(cnf, 2 * state);
    for (size_t row = 0; row < entered.count; row++) {
      Literal now = block_at(entered, row);
      Literal before = row ? block_at(entered, row - 1) : LITERAL_FALSE;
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

Status automaton_open(Cnf *cnf, WordEncodingOptions options, void **out) {
  AutomatonEncoder *automaton = NEW(cnf->arena, AutomatonEncoder, 1);
  assert(options.size >= 1);
  if (!automaton) return DIMSAT_NO_MEMORY;
  *out = automaton;
  *automaton = (AutomatonEncoder){.cnf = cnf, .options = options};
  automaton->move = cnf_table(cnf, 2 * options.size, options.size,
                              "row 2p+a, column q: state p moves to q on the letter a");
  automaton->accepts = cnf_block(cnf, options.size, "state q accepts");
  Block start = auxiliary_block(cnf, options.size);
  for (size_t q = 0; q < options.size; q++) CLAUSE(cnf, literal_if(block_at(start, q), q == 0));
  TRY(PUSH(cnf->arena, automaton->affixes, (Affix){.states = start}));
  TRY(PUSH(cnf->arena, automaton->affixes, (Affix){.states = automaton->accepts}));
  if (options.break_symmetry) number_breadth_first(automaton);
  return cnf->status;
}

/* The affix that is longer by the letter, made on first use. After a failure, the same affix. */
static size_t extend(AutomatonEncoder *automaton, size_t affix, bool letter) {
  Cnf *cnf = automaton->cnf;
  size_t known = automaton->affixes.at[affix].longer[letter];
  if (known) return known;
  size_t index = automaton->affixes.count;
  Affix longer = {.states = auxiliary_block(cnf, automaton->options.size)};
  if (!cnf->status) cnf->status = PUSH(cnf->arena, automaton->affixes, longer);
  if (cnf->status) return affix;
  automaton->affixes.at[affix].longer[letter] = index;
  return index;
}

Block automaton_half(AutomatonEncoder *automaton, AffixSide side, Labelled word,
                     AffixClauses *write) {
  size_t cut = word.length / 2;
  size_t letters = side == PREFIX ? cut : word.length - cut;
  size_t at = side;
  for (size_t i = 0; i < letters && !automaton->cnf->status; i++) {
    size_t position = side == PREFIX ? i : word.length - 1 - i;
    AffixStep step = {.side = side,
                      .shorter = automaton->affixes.at[at].states,
                      .letter = letter_at(word.letters, position)};
    at = extend(automaton, at, step.letter);
    Affix *affix = &automaton->affixes.at[at];
    step.longer = affix->states;
    if (!affix->written[word.label]) write(automaton, step, word.label);
    affix->written[word.label] = true;
  }
  return automaton->affixes.at[at].states;
}

Status automaton_decode_states(const AutomatonEncoder *automaton, Arena *arena, Model model,
                               Representation *out) {
  representation_clear(out);
  out->size = automaton->options.size;
  for (size_t q = 0; q < out->size; q++)
    TRY(PUSH(arena, out->nodes, node_leaf(model_holds(model, block_at(automaton->accepts, q)))));
  return DIMSAT_OK;
}
