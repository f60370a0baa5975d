/* The analyses of a class's dual, of the dual of that, and so on. */
#ifndef DIMSAT_MEASURES_DUAL_H
#define DIMSAT_MEASURES_DUAL_H

#include "measures/analysis.h"

/* Makes the first `duals` of them, unless they are there. They close with the analysis. */
Status analysis_make_duals(Analysis *analysis, size_t duals);
/* The one after so many duals, under the analysis's present run; NULL if it has not been made. */
Analysis *analysis_after_duals(Analysis *analysis, size_t duals);

#endif
