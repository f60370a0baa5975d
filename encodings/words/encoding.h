/* Encodings of "a representation of size at most m agrees with these words". The variables of the
 * representation come first, and words may then be added at any time, also between calls of a
 * solver. Symmetry breaking holds whichever of the guards are true. */
#ifndef DIMSAT_ENCODINGS_WORDS_ENCODING_H
#define DIMSAT_ENCODINGS_WORDS_ENCODING_H

#include "encodings/words/representation.h"
#include "sat/cnf.h"

typedef struct {
  size_t variables; /* n, the length of the words; automata ignore it */
  size_t size;      /* m */
  bool monotone, break_symmetry;
} WordEncodingOptions;

typedef struct {
  /* `encoder` lives as long as the arena of `cnf`. */
  Status (*open)(Cnf *cnf, WordEncodingOptions options, void **encoder);
  /* If `guard` holds (it may be LITERAL_TRUE), the representation gives the word its label. */
  void (*agree)(void *encoder, Labelled word, Literal guard);
  /* Any assignment, even one that is no model, gives a well-formed representation within m. */
  Status (*decode)(const void *encoder, Arena *arena, Model model, Representation *out);
} WordEncoding;

extern const WordEncoding DNF_ENCODING, LIST_ENCODING, TREE_ENCODING, DFA_ENCODING, NFA_ENCODING;

/* Variables that the header of an exported file does not describe. */
Block auxiliary_block(Cnf *cnf, size_t count);
/* Exactly one variable in this row of the table is true. */
void choose_one(Cnf *cnf, Block table, size_t row);
/* The first column in which the row is true, or else the last. */
size_t chosen_one(Model model, Block table, size_t row);

#endif
