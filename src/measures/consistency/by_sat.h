/* The SAT engine for cdim and sdim. H must not be everything. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_BY_SAT_H
#define DIMSAT_MEASURES_CONSISTENCY_BY_SAT_H

#include "measures/analysis.h"

/* cdim if `total`, and otherwise sdim. A witness for sdim is a minimal sample outside H. */
Status consistency_by_sat(Analysis *analysis, bool total, Goal goal, Result *result);

#endif
