/* A kind of class is a measure whose value is 1 if the class is of that kind, and otherwise 0. So
 * claims, hunts and tables need nothing else for it. */
#ifndef DIMSAT_MEASURES_KINDS_KIND_H
#define DIMSAT_MEASURES_KINDS_KIND_H

#include "measures/narrowing.h"

/* The `bound` of every kind. */
void kind_bound(const Class *cls, Result *result);
/* The `check` of one whose test is its definition, and which has no witness. */
bool kind_check_nothing(Arena *scratch, const Class *cls, const Result *result);

/* Makes the result exact. */
void kind_settle(Analysis *analysis, Result *result, int64_t value);
/* Settles it as 0, with the two targets that show it as the witness's subclass. */
Status kind_refute(Analysis *analysis, Result *result, size_t target, size_t other);
/* Whether the witness has such a pair, whose rows it then gives. */
bool kind_refuting_pair(const Class *cls, const Result *result, const Word *pair[2]);

#endif
