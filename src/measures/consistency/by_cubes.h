/* The SAT engine for sph and sdim: a cube for each orbit of flips, in turns with the solver of the
 * whole formula. H must not be everything. Both serve as `narrow`, within analysis_narrow.
 *
 * sdim is reached on a minimal sample outside H, which is a centre if every hypothesis counts as a
 * target. So it has the cubes of that class, less the centres that have a small certificate. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_BY_CUBES_H
#define DIMSAT_MEASURES_CONSISTENCY_BY_CUBES_H

#include "measures/analysis.h"

Status sph_by_cubes(Analysis *analysis, Goal goal, Result *result);
Status sdim_by_cubes(Analysis *analysis, Goal goal, Result *result);

#endif
