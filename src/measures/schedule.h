/* Sharing time among measures. */
#ifndef DIMSAT_MEASURES_SCHEDULE_H
#define DIMSAT_MEASURES_SCHEDULE_H

#include "measures/analysis.h"

/* Narrows each of the measures to its value. A slow one does not starve the others. */
Status analysis_narrow_all(Analysis *analysis, const MeasureList *measures);

typedef enum { BOUND_LOWER, BOUND_UPPER } BoundSide;

/* These two are for a `narrow` that is taking long, and do nothing unless the analysis assumes the
 * inequalities. The side must be the one that the witness does not show. */

/* Gives a turn of `seconds` to each cheaper measure that could improve that side of the result, and
 * takes the values that it rules out from the goal. So a run that stops early can still say where
 * each bound comes from. */
Status analysis_borrow(Analysis *analysis, Result *result, BoundSide side, double seconds,
                       Goal *goal);
/* Once the result meets what is left of the goal, makes the borrowed bound its own. */
Status analysis_keep_borrowed(Analysis *analysis, Result *result, BoundSide side);

#endif
