/* The search for a subclass with a high ratio; afp.c says why it may keep to these samples. */
#ifndef DIMSAT_MEASURES_QUERIES_AFP_SEARCH_H
#define DIMSAT_MEASURES_QUERIES_AFP_SEARCH_H

#include "measures/analysis.h"

/* Both need a result whose witness has its subclass and fingerprints, which they overwrite. */

/* Raises the result by the best subclass for one sample that H does not fit. */
Status afp_pack_sample(Analysis *analysis, Goal goal, Sample sample, Result *result);
/* Narrows it by going through the minimal such samples. */
Status afp_search_samples(Analysis *analysis, Goal goal, Result *result);

#endif
