/* cdim, sdim and sph where H has an oracle and no list.
 *
 * The usual tree is searched against the hypotheses that are known, at first just C. A sample that
 * would beat the incumbent goes to the oracle, and counts only if H does not fit it.
 *
 * For cdim and sph that is all: a labelling outside H is one outside C, and so is a centre, so the
 * tree of C has every leaf that matters. For sdim a leaf that H fits may still grow into a sample
 * outside H. So the hypotheses found join the known ones, and the search starts again. A pass that
 * finds none shows that no wide centre extends past the known hypotheses, and so none past H. That
 * holds for the centre's images too, whether or not the symmetries keep the known hypotheses. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_UNLISTED_H
#define DIMSAT_MEASURES_CONSISTENCY_UNLISTED_H

#include "measures/analysis.h"

/* Each is a measure's `narrow_unlisted`. */
Status cdim_narrow_unlisted(Analysis *analysis, Goal goal, Result *result);
Status sdim_narrow_unlisted(Analysis *analysis, Goal goal, Result *result);
Status sph_narrow_unlisted(Analysis *analysis, Goal goal, Result *result);

#endif
