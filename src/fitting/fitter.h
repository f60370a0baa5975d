/* An incremental solver that decides whether a representation within the limit agrees with the
 * words, or with some of them. */
#ifndef DIMSAT_FITTING_FITTER_H
#define DIMSAT_FITTING_FITTER_H

#include "fitting/scheme.h"
#include "sat/solver.h"

typedef struct Fitter Fitter;

/* If `reusable`, every word has a guard, so that one solver serves for any part of the words. */
Status fitter_new(Arena *arena, Task task, bool reusable, Fitter **out);
/* `part` is a set of indices of words, or NULL for all; only a reusable fitter takes one.
 * `conflicts` is negative for no limit. `form` grows in `arena`, and counts only after SOLVED_SAT.
 */
Status fitter_fit(Fitter *fitter, const Word *part, int conflicts, Solved *solved, Arena *arena,
                  Form *form);

#endif
