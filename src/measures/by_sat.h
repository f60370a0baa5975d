/* The SAT engine for sph, cdim and sdim. H must not be everything. */
#ifndef DIMSAT_MEASURES_BY_SAT_H
#define DIMSAT_MEASURES_BY_SAT_H

#include "measures/measure.h"

Status sph_by_sat(Analysis *analysis, Goal goal, Result *result);
/* cdim if `total`, and otherwise sdim. A witness for sdim is a minimal sample outside H. */
Status consistency_by_sat(Analysis *analysis, bool total, Goal goal, Result *result);

#endif
