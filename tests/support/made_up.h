/* Measures that exist only in the tests, for the properties of a `Measure` that claims and hunts
 * must obey:
 *
 *   weight    the most positive points of a target. Flips and constant points change it, and it has
 *             clauses for an unknown class
 *   girth     infinite if C has a single target, and otherwise the number of targets. Its first
 *             bounds are 2 and infinity */
#ifndef DIMSAT_TESTS_MADE_UP_H
#define DIMSAT_TESTS_MADE_UP_H

#include "measures/measure.h"

/* These two, and vc. Ended by NULL. */
extern const Measure *const MADE_UP_MEASURES[];

#endif
