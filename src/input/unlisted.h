/* Listing a family's targets alone, with an oracle for its hypotheses. */
#ifndef DIMSAT_INPUT_UNLISTED_H
#define DIMSAT_INPUT_UNLISTED_H

#include "fitting/family.h"
#include "input/description.h"

/* What a command has in mind for a class. */
typedef struct {
  DimsatEncoding encoding;
  const char *needs_list; /* NULL, or what cannot do without their list: "afp", "a proof" */
  bool sparse_will_do;
} ClassUse;

/* The description's family as representations. NULL if it has none, or is no plain family. */
const FittingFamily *description_representations(const Description *description);
/* Says which descriptions have them, and returns DIMSAT_INVALID. */
Status refuse_symbolic_encoding(Run *run);

/* As description_list_for. But H gets an oracle in place of its list if the encoding is symbolic,
 * or if it is to be chosen, H is large and nothing needs the list. */
Status description_class_for(Run *run, const Description *description, long m, long M, ClassUse use,
                             Class **out);

#endif
