/* The SAT engine for cdim and sdim. H must not be everything. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_BY_SAT_H
#define DIMSAT_MEASURES_CONSISTENCY_BY_SAT_H

#include "measures/analysis.h"

/* Narrows one of the two by its own encoding. `total` says that the witness labels every point, and
 * otherwise it is a minimal sample outside H. */
Status consistency_by_sat(Analysis *analysis, bool total, Goal goal, Result *result);

#endif
