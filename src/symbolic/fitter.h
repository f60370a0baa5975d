/* Decides whether a representation within the limit agrees with the words, or with some of them. */
#ifndef DIMSAT_SYMBOLIC_FITTER_H
#define DIMSAT_SYMBOLIC_FITTER_H

#include "symbolic/scheme.h"

typedef struct Fitter Fitter;

/* The limit is at least the kind's least size. The first `leading` words are encoded from the
 * start. If `reusable`, every word has a guard, so that one solver serves for any part of the
 * words. */
Status fitter_new(Arena *arena, Task task, size_t leading, bool reusable, Fitter **out);
/* `part` is a set of indices of words, or NULL for all; only a reusable fitter takes one. `form` is
 * NULL if nothing fits, and otherwise valid until the next call. */
Status fitter_fit(Fitter *fitter, const Word *part, const Form **form);

#endif
