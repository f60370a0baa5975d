/* The SAT engine for any measure that has a formula: a bounded search, with rising bounds. */
#ifndef DIMSAT_MEASURES_SAT_ENGINE_H
#define DIMSAT_MEASURES_SAT_ENGINE_H

#include "measures/analysis.h"

/* Serves as a measure's `narrow`, within analysis_narrow. A formula that `splits` is cut into cubes
 * for the run's threads and the analysis's shard. */
Status narrow_by_sat(Analysis *analysis, Goal goal, Result *result);

#endif
