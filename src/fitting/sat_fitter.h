/* An incremental solver that decides whether a representation within the limit agrees with the
 * words, or with some of them. */
#ifndef DIMSAT_FITTING_SAT_FITTER_H
#define DIMSAT_FITTING_SAT_FITTER_H

#include "fitting/task.h"
#include "sat/solver.h"

typedef struct SatFitter SatFitter;

/* If `for_parts`, every word has a guard, so that one solver serves for any part of the words. */
Status sat_fitter_new(Arena *arena, FittingTask task, bool for_parts, SatFitter **out);
/* `part` is a set of indices of words if the fitter is for parts, and otherwise NULL. `conflicts`
 * is negative for no limit. */
Status sat_fitter_solve(SatFitter *sat, const Word *part, int conflicts, Solved *solved);
/* After SOLVED_SAT. */
Status sat_fitter_decode(const SatFitter *sat, Arena *arena, Representation *out);

#endif
