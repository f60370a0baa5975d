/* Colours for the examples, the rows and the pairs of examples of a class. Each is a hash of sums
 * and counts that no symmetry changes, so a symmetry keeps every colour. Two things that differ may
 * get the same colour by chance, and that only makes the colouring less useful. */
#ifndef DIMSAT_CLASS_COLOURING_H
#define DIMSAT_CLASS_COLOURING_H

#include "class/class.h"

typedef struct {
  Word *frequency;  /* by example: how many hypotheses have it */
  Word *of_example; /* by example */
  Word *of_row;     /* by hypothesis; a target never has the colour of one that is none */
  Word *of_pair;    /* at e * 2 * points + f, where f's point is before e's; or NULL */
  bool rigid;       /* no two examples look alike, so there is no symmetry but the identity */
} ClassColouring;

/* Colours examples and rows by each other. Unless `fixed` is NULL, the examples of that labelling
 * are told from the others, so the colours are those of the symmetries that fix it. */
Status colour_class(Arena *arena, const Class *cls, const Word *fixed, ClassColouring *out);
/* Adds the colours of the pairs: by how many targets, and how many hypotheses, have both. */
Status colour_pairs(Arena *arena, const Class *cls, ClassColouring *colouring);

#endif
