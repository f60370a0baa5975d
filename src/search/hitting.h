/* The hitting-set solver finds few points that meet every given set.
 * Certificates, teaching sets and specifying sets all come down to it.
 * Sets may be added between calls. One solver serves many problems, on one thread. */
#ifndef DIMSAT_SEARCH_HITTING_H
#define DIMSAT_SEARCH_HITTING_H

#include "class/sample.h"

typedef struct HittingSolver HittingSolver;

/* For sets of points below `points`. Lives as long as the arena, and stops with its run. */
Status hitting_new(Arena *arena, size_t points, HittingSolver **out);
/* Another way to look for at most `limit` points that meet the sets, which come by rising size.
 * `points` may be overwritten even if none are found. */
typedef Status HittingMethod(Run *run, const Rows *sets, size_t limit, Word *points, bool *found);
/* From now on it takes the place of the solver's own search. */
void hitting_delegate(HittingSolver *solver, HittingMethod *method);
void hitting_clear(HittingSolver *solver);
Status hitting_add(HittingSolver *solver, const Word *set);
/* Adds, for each row but the one with index `except` (or NONE), the points where it disagrees with
 * the sample. */
Status hitting_add_disagreements(HittingSolver *solver, const Rows *rows, Sample sample,
                                 size_t except);

/* Looks for at most `limit` points that meet every set. `chosen` changes only if they are found. */
Status hitting_within(HittingSolver *solver, size_t limit, Word *chosen, bool *found);
/* A smallest hitting set, except that any of at most `enough` points will do. `size` is its size,
 * or NONE if a set is empty. When the run stops early they hold the best so far, or NONE. */
Status hitting_smallest(HittingSolver *solver, size_t enough, Word *chosen, size_t *size);

#endif
