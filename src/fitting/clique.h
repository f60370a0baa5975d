/* Lower bounds from words that no one term can cover. */
#ifndef DIMSAT_FITTING_CLIQUE_H
#define DIMSAT_FITTING_CLIQUE_H

#include "fitting/scheme.h"

/* Reorders the words, and sets `out` to a stretch of those with this label such that a term that
 * covers two of them also covers a word with the other label. It tries for many, but for no more
 * than the limit plus 1. */
Status clique_find(Run *run, Task task, bool label, Words *out);

#endif
