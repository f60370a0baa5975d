/* The families whose members can be searched as representations, with no listing. */
#ifndef DIMSAT_FITTING_FAMILY_H
#define DIMSAT_FITTING_FAMILY_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  REPRESENTATION_DNF,
  REPRESENTATION_LIST,
  REPRESENTATION_TREE,
  REPRESENTATION_DFA,
  REPRESENTATION_NFA,
} RepresentationKind;

typedef struct {
  const char *name; /* that of the listed family with the same concepts and sizes */
  RepresentationKind kind;
  bool monotone; /* no literal is negative */
  bool negated;  /* the concept is the negation of its representation, as a CNF is of a DNF */
} FittingFamily;

/* NULL if the family with this name can only be listed. */
const FittingFamily *fitting_family(const char *name);
/* NULL past the last. */
const FittingFamily *fitting_family_at(size_t index);
/* Whether its words may differ in length, or be empty. False for NULL. */
bool fitting_takes_any_length(const FittingFamily *family);
/* Whether every labelling has a representation, of some size. */
static inline bool fitting_has_every_labelling(const FittingFamily *family) {
  return !family->monotone && family->kind != REPRESENTATION_LIST;
}

#endif
