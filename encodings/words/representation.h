/* Representations of labellings of words: DNFs, decision lists, decision trees and automata. */
#ifndef DIMSAT_ENCODINGS_WORDS_REPRESENTATION_H
#define DIMSAT_ENCODINGS_WORDS_REPRESENTATION_H

#include "base/rows.h"
#include "class/labelled.h"

/* A conjunction of literals: for each i in `tested`, letter i equals bit i of `values`. */
typedef struct {
  Word tested;
  Word values; /* lies within `tested` */
} DnfTerm;

INLINE bool term_covers(DnfTerm term, Word letters) {
  return (letters & term.tested) == term.values;
}

/* The term with the most literals that covers the word. */
INLINE DnfTerm term_of(Word letters, size_t length, bool monotone) {
  return (DnfTerm){.tested = monotone ? letters : letters_mask(length), .values = letters};
}

/* The variables whose literals in the term the word falsifies. */
INLINE Word term_broken(DnfTerm term, Word letters) {
  return (letters ^ term.values) & term.tested;
}

/* The term without those literals. */
INLINE DnfTerm term_widened(DnfTerm term, Word letters) {
  Word kept = term.tested & ~term_broken(term, letters);
  return (DnfTerm){.tested = kept, .values = term.values & letters};
}

/* A node of a list or tree, which is a leaf if it tests no variable; or a state of an automaton,
 * which accepts if its label is 1. */
typedef struct {
  size_t variable; /* or NONE */
  size_t next[2];  /* by the value read */
  bool label;
} RepresentationNode;

static inline RepresentationNode node_leaf(bool label) {
  return (RepresentationNode){.variable = NONE, .label = label};
}

/* All zeros is ready to be filled in. */
typedef struct {
  size_t size; /* terms, tests of a list, leaves of a tree, or states */
  VECTOR(DnfTerm) terms;
  /* Evaluation starts at node 0. In a list or tree a node comes before those it leads to. In a list
   * a test is followed by its leaf, and then by the rest of the list. */
  VECTOR(RepresentationNode) nodes;
  /* If there are rows, they replace `next`: row 2p + a holds the successors of state p on the
   * letter a. Two further rows are room for evaluation. */
  Rows moves;
} Representation;

/* Empties it, and keeps its room for the next filling. */
void representation_clear(Representation *representation);
/* Gives an automaton rows for its size, with no move in them. */
Status representation_reset_moves(Arena *arena, Representation *nfa);

/* "If the variable has this value then the label, else ..." */
typedef struct {
  size_t variable;
  bool value, label;
} ListRule;

Status representation_add_rule(Arena *arena, Representation *list, ListRule rule);
/* Of a finished list. The index is below its size. */
ListRule representation_rule(const Representation *list, size_t index);
bool representation_default(const Representation *list);

/* The least state from `from` on to which `state` moves on the letter, or NONE. */
size_t automaton_successor(const Representation *automaton, size_t state, bool letter, size_t from);

/* The label that each kind gives to a word. */
bool dnf_label(const Representation *dnf, Labelled word);
bool decision_label(const Representation *list_or_tree, Labelled word);
/* Not for several threads at once, since it uses the automaton's spare rows. */
bool automaton_label(const Representation *automaton, Labelled word);

#endif
