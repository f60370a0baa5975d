/* Computing several measures within one time limit. */
#ifndef DIMSAT_MEASURES_SCHEDULE_H
#define DIMSAT_MEASURES_SCHEDULE_H

#include "measures/analysis.h"

/* Narrows each of the measures to its value. A slow one does not starve the others. */
Status analysis_narrow_all(Analysis *analysis, const MeasureList *measures);

#endif
