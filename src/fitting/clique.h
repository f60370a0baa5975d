/* Lower bounds from words of one label that no term can cover in pairs. Each needs a term of its
 * own in a DNF, and a leaf of its own in a tree. */
#ifndef DIMSAT_FITTING_CLIQUE_H
#define DIMSAT_FITTING_CLIQUE_H

#include "fitting/task.h"

/* Reorders the words, and sets `out` to a stretch of those with this label such that a term that
 * covers two of them also covers a word with the other label. It tries for many, but for no more
 * than the limit plus 1. */
Status clique_find(Run *run, FittingTask task, bool label, Words *out);

#endif
