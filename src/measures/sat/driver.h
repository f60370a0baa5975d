/* Which engine narrows a measure. This is decided here for all of them, from the run's setting and
 * the measure's formula. */
#ifndef DIMSAT_MEASURES_SAT_DRIVER_H
#define DIMSAT_MEASURES_SAT_DRIVER_H

#include "measures/analysis.h"

/* ENGINE_SAT if the solver works alone, and otherwise ENGINE_SEARCH. */
unsigned engine_of(const Analysis *analysis, const Measure *measure);
/* Stands in for the measure's `narrow`, within analysis_narrow. */
Status narrow_by_engine(Analysis *analysis, Goal goal, Result *result);

#endif
