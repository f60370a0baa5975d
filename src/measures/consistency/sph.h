/* Spheres of one given size, which the sphere number does not tell, because sizes have gaps. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_SPH_H
#define DIMSAT_MEASURES_CONSISTENCY_SPH_H

#include "measures/analysis.h"

/* If one is found, its centre is allocated from the analysis. */
Status sphere_of_size(Analysis *analysis, size_t size, Sample *centre, bool *found);

#endif
