/* The SAT engine for sph, with a small formula for each cube.
 *
 * A flip of a centre is a point x with a target c that disagrees with the centre on x alone. Given
 * one flip, every label is known: c's, except at x. So its cube only has to choose the points. The
 * symmetries permute the pairs (c, x), and one cube serves a whole orbit. The orbits are numbered,
 * and a cube leaves out the centres that have a flip in an earlier one. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_SPHERE_CUBES_H
#define DIMSAT_MEASURES_CONSISTENCY_SPHERE_CUBES_H

#include "measures/analysis.h"

/* Serves as sph's `narrow`, within analysis_narrow. H must not be everything. */
Status sph_by_cubes(Analysis *analysis, Goal goal, Result *result);

#endif
