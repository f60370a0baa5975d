/* Giving each target at most `limit` points so that no two clash: for any two targets, one of them
 * has a point where they differ. Row c of `sets` gets the points of target c. */
#ifndef DIMSAT_MEASURES_TEACHING_CLASH_H
#define DIMSAT_MEASURES_TEACHING_CLASH_H

#include "base/rows.h"

enum { MOST_WEIGHED = 2048 }; /* targets */

typedef enum { CLASHES_UNKNOWN, CLASHES_AVOIDED, CLASHES_CERTAIN } Clashes;

/* Whether these sets leave no clash. Quadratic, except on sets like those of clashes_halve. */
bool clashes_absent(Arena *scratch, const Rows *targets, const Rows *sets);
/* Avoids them without search, with at most log2 of their number for each target. Row x of `columns`
 * holds the targets that label point x with 1. */
Status clashes_halve(Arena *scratch, const Rows *columns, Rows *sets);
/* An exhaustive search of about `effort` operations, for a limit of at most the number of points.
 * It leaves all but small classes unknown. */
Status clashes_exhaust(Run *run, const Rows *targets, size_t limit, size_t effort, Rows *sets,
                       Clashes *out);
/* A local search of at most `steps` steps, which is never certain. */
Status clashes_repair(Run *run, const Rows *targets, size_t limit, size_t steps, Rows *sets,
                      Clashes *out);
/* Counting with weights, improved over at most `rounds` rounds, which never avoids them.
 * If it is certain, `evidence` (unless NULL) gets the weight of each pair d < c, at c (c - 1) / 2 +
 * d. */
Status clashes_weigh(Run *run, const Rows *targets, size_t limit, size_t rounds, uint32_t *evidence,
                     Clashes *out);

#endif
