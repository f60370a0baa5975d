/* Encodings of "a representation of size at most m agrees with these words". The variables of the
 * representation come first, and words may then be added at any time, also between calls of a
 * solver. Symmetry breaking holds whichever of the guards are true. */
#ifndef DIMSAT_ENCODINGS_WORDS_REPRESENTATION_H
#define DIMSAT_ENCODINGS_WORDS_REPRESENTATION_H

#include "base/rows.h"
#include "class/labelled.h"
#include "sat/cnf.h"

/* A conjunction of literals. `values` lies within `tested`. */
typedef struct {
  Word tested, values;
} Term;

INLINE bool term_covers(Term term, Word letters) { return (letters & term.tested) == term.values; }

/* The term with the most literals that covers the word. */
INLINE Term term_of(Word letters, size_t length, bool monotone) {
  return (Term){monotone ? letters : letters_mask(length), letters};
}
/* The variables whose literals in the term the word falsifies. */
INLINE Word term_broken(Term term, Word letters) { return (letters ^ term.values) & term.tested; }
INLINE Term term_widened(Term term, Word letters) {
  return (Term){term.tested & ~term_broken(term, letters), term.values & letters};
}

/* A state of an automaton, or a node of a list or tree: a leaf if it tests no variable. */
typedef struct {
  size_t variable; /* or NONE */
  size_t next[2];  /* by the value read */
  bool label;
} Node;

static inline Node node_leaf(bool label) { return (Node){.variable = NONE, .label = label}; }

/* A representation. All zeros is ready to be filled in, and filling it in again reuses its room. */
typedef struct {
  size_t size;
  VECTOR(Term) terms;
  /* Evaluation starts at node 0. In a list or tree a node comes before those it leads to, and the
   * rest of a list is always the later of the two. */
  VECTOR(Node) nodes;
  /* If there are rows, they replace `next`: row 2p + a holds the successors of state p on the
   * letter a. Two further rows are room for evaluation. */
  Rows moves;
} Form;

/* Gives an automaton rows for its size, with no move in them. */
Status form_clear_moves(Arena *arena, Form *nfa);
/* Appends "if the variable has this value then the label, else" to a list. */
Status form_add_rule(Arena *arena, Form *list, size_t variable, bool value, bool label);

typedef struct {
  size_t length, size;
  bool monotone, break_symmetry;
} Outline;

typedef struct {
  /* `out` lives as long as the arena of `cnf`. */
  Status (*open)(Cnf *cnf, Outline outline, void **out);
  /* If `guard` holds (it may be LITERAL_TRUE), the representation gives the word its label. */
  void (*agree)(void *encoder, Labelled word, Literal guard);
  /* Any assignment, even one that is no model, gives a well-formed representation of the outline.
   */
  Status (*decode)(const void *encoder, Arena *arena, Model model, Form *out);
} WordEncoding;

extern const WordEncoding DNF_ENCODING, LIST_ENCODING, TREE_ENCODING, DFA_ENCODING, NFA_ENCODING;

/* Variables that the header of an exported file does not describe. */
Block auxiliary_block(Cnf *cnf, size_t count);
/* Exactly one variable in this row of the table is true. */
void choose_one(Cnf *cnf, Block table, size_t row);
/* The first column in which the row is true, or else the last. */
size_t chosen_one(Model model, Block table, size_t row);

#endif
