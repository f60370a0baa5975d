/* Giving each target at most `limit` points so that no two clash: for any two targets, one of them
 * has a point where they differ. Row c of `sets` gets the points of target c. */
#ifndef DIMSAT_SEARCH_CLASH_H
#define DIMSAT_SEARCH_CLASH_H

#include "base/rows.h"

typedef enum { CLASHES_UNKNOWN, CLASHES_AVOIDED, CLASHES_CERTAIN } Clashes;

/* An exhaustive search of at most `steps` steps. It leaves all but small classes unknown. */
Clashes clashes_decide(const Rows *targets, size_t limit, size_t steps, Rows *sets);
/* A local search of at most `steps` steps, which is never certain. */
Status clashes_repair(Run *run, const Rows *targets, size_t limit, size_t steps, Rows *sets,
                      Clashes *out);
/* Counting with weights, improved over at most `rounds` rounds, which never avoids them. */
Status clashes_weigh(Run *run, const Rows *targets, size_t limit, size_t rounds, Clashes *out);

#endif
