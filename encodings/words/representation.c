/* Building and evaluating representations, straight from their definitions. */
#include "encodings/words/representation.h"

/* The sets of states before and after a letter. */
enum { SPARE_MOVE_ROWS = 2 };

void representation_clear(Representation *representation) {
  representation->size = 0;
  representation->terms.count = 0;
  representation->nodes.count = 0;
  representation->moves.count = 0;
}

Status representation_reset_moves(Arena *arena, Representation *nfa) {
  arena_release(arena, nfa->moves.bits);
  nfa->moves = rows_empty(0);
  return rows_new(arena, nfa->size, 2 * nfa->size + SPARE_MOVE_ROWS, &nfa->moves);
}

Status representation_add_rule(Arena *arena, Representation *list, ListRule rule) {
  size_t leaf = list->nodes.count + 1;
  RepresentationNode test = {.variable = rule.variable};
  test.next[rule.value] = leaf;
  test.next[!rule.value] = leaf + 1;
  list->size++;
  TRY(PUSH(arena, list->nodes, test));
  return PUSH(arena, list->nodes, node_leaf(rule.label));
}

ListRule representation_rule(const Representation *list, size_t index) {
  assert(index < list->size);
  size_t leaf = 2 * index + 1;
  RepresentationNode test = list->nodes.at[leaf - 1];
  bool value = test.next[1] == leaf;
  assert(test.next[value] == leaf && test.next[!value] == leaf + 1);
  return (ListRule){.variable = test.variable, .value = value, .label = list->nodes.at[leaf].label};
}

bool representation_default(const Representation *list) {
  assert(list->nodes.count == 2 * list->size + 1);
  return list->nodes.at[2 * list->size].label;
}

size_t automaton_successor(const Representation *automaton, size_t state, bool letter,
                           size_t from) {
  const Rows *moves = &automaton->moves;
  if (moves->count) return bits_next(rows_at(moves, 2 * state + letter), moves->words, from);
  size_t only = automaton->nodes.at[state].next[letter];
  return only >= from ? only : NONE;
}

bool dnf_label(const Representation *dnf, Labelled word) {
  for (size_t t = 0; t < dnf->terms.count; t++)
    if (term_covers(dnf->terms.at[t], word.letters)) return true;
  return false;
}

bool decision_label(const Representation *list_or_tree, Labelled word) {
  const RepresentationNode *nodes = list_or_tree->nodes.at;
  const RepresentationNode *node = &nodes[0];
  while (node->variable != NONE) node = &nodes[node->next[letter_at(word.letters, node->variable)]];
  return node->label;
}

static bool dfa_label(const Representation *dfa, Labelled word) {
  size_t state = 0;
  for (size_t i = 0; i < word.length; i++)
    state = dfa->nodes.at[state].next[letter_at(word.letters, i)];
  return dfa->nodes.at[state].label;
}

static bool nfa_label(const Representation *nfa, Labelled word) {
  const Rows *moves = &nfa->moves;
  Word *now = rows_at(moves, 2 * nfa->size);
  Word *next = rows_at(moves, 2 * nfa->size + 1);
  bits_clear(now, moves->words);
  bit_set(now, 0);
  for (size_t i = 0; i < word.length; i++) {
    bits_clear(next, moves->words);
    FOR_EACH_BIT (state, now, moves->words) {
      const Word *successors = rows_at(moves, 2 * state + letter_at(word.letters, i));
      for (size_t w = 0; w < moves->words; w++) next[w] |= successors[w];
    }
    bits_copy(now, next, moves->words);
  }
  FOR_EACH_BIT (state, now, moves->words)
    if (nfa->nodes.at[state].label) return true;
  return false;
}

bool automaton_label(const Representation *automaton, Labelled word) {
  return automaton->moves.count ? nfa_label(automaton, word) : dfa_label(automaton, word);
}
