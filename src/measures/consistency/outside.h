/* Shared by cdim, sdim, sing and sph, whose witnesses are all samples outside H. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_OUTSIDE_H
#define DIMSAT_MEASURES_CONSISTENCY_OUTSIDE_H

#include "measures/analysis.h"
#include "measures/consistency/quest.h"

/* Sets the bounds to `least` and the widest that a certificate can need to be. */
void outside_bound(const Class *cls, int64_t least, Result *result);
/* Whether nothing is left to do. A lower bound that is 1 by definition still wants a witness. */
bool outside_settled(const Analysis *analysis, Goal goal, const Result *result);
/* Narrows the result by one of the searches, on the class as it is. */
Status outside_quest(Analysis *analysis, Status (*search)(Run *, Quest *), Goal goal,
                     Result *result);
/* The same, after merging any twins. */
Status outside_search(Analysis *analysis, Status (*search)(Run *, Quest *), Goal goal,
                      Result *result);
/* Takes over the lower bound and witness of a measure that is never larger. */
Status outside_inherit(Analysis *analysis, const Result *from, Result *result);
/* The check for a sample outside H with a certificate of breadth `lower`. */
bool outside_check(Arena *scratch, const Class *cls, const Result *result);

#endif
