/* The parts of nctd and pnctd that have files of their own. */
#ifndef DIMSAT_MEASURES_TEACHING_NCTD_H
#define DIMSAT_MEASURES_TEACHING_NCTD_H

#include "measures/analysis.h"
#include "measures/teaching/teacher.h"
#include "proof/prover.h"

/* Narrows the result. If it has no teaching sets it gets some, unless its upper bound is already
 * better than halving. */
Status nctd_search(Arena *scratch, Analysis *analysis, Goal goal, Result *result);

BoundProof prove_nctd_lower, prove_nctd_upper;
/* Tries to show by counting that `limit` points for each target always leave a clash. It writes
 * nothing unless it succeeds. */
Status prove_clash_by_counting(Prover *prover, Analysis *analysis, TeacherKind teacher,
                               size_t limit, bool *proved);

#endif
