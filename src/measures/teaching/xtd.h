/* The parts of xtd that have files of their own. */
#ifndef DIMSAT_MEASURES_TEACHING_XTD_H
#define DIMSAT_MEASURES_TEACHING_XTD_H

#include "measures/analysis.h"

/* Narrows the result until it meets the goal. There are at least two targets. */
Status xtd_search(Arena *scratch, Analysis *analysis, Goal goal, Result *result);

BoundProof prove_xtd_lower, prove_xtd_upper;

#endif
