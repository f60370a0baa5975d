/* Which measure a name that dimsat does not know may stand for. The measures' names are so short
 * that a near one is usually another quantity: pbtd is rtd, and not td. So a measure is suggested
 * only for a name that it is known by, or for a plain slip of the hand. */
#ifndef DIMSAT_MEASURES_SUGGESTION_H
#define DIMSAT_MEASURES_SUGGESTION_H

#include "base/spelling.h"
#include "measures/measure.h"

/* In place of spelling_offer. Such a suggestion goes before one that is only near. */
void spelling_offer_measure(Spelling *spelling, const Measure *measure);

#endif
