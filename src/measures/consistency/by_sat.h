/* The formulas of cdim and sdim as a solver gets them: clause by clause, where a model shows one to
 * be missing. H must not be everything. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_BY_SAT_H
#define DIMSAT_MEASURES_CONSISTENCY_BY_SAT_H

#include "measures/cnf.h"

/* The witness of the first labels every point. That of the second is a minimal sample outside H. */
extern const LazyEncoding LAZY_LABELLING_OUTSIDE, LAZY_SAMPLE_OUTSIDE;

#endif
