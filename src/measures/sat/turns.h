/* A search and the solver on one measure, in turns.
 *
 * The search need not know. Whichever of its threads polls the run when a turn is due lends itself
 * to the solver, while the others search on. The solver starts from the search's bounds, its best
 * value reaches the search's incumbent, and the search is halted once the two together meet the
 * goal. Each bound is true by itself, so timing changes the witness at most. */
#ifndef DIMSAT_MEASURES_SAT_TURNS_H
#define DIMSAT_MEASURES_SAT_TURNS_H

#include "measures/analysis.h"

typedef Status MeasureSearch(Analysis *analysis, Goal goal, Result *result);

/* Serves as a measure's `narrow`, within analysis_narrow. In a shard, and on a tiny class, the
 * search runs alone. */
Status narrow_in_turns(MeasureSearch *search, Analysis *analysis, Goal goal, Result *result);

#endif
