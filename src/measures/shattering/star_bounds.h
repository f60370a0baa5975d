/* Bounds on the star number that need no search. */
#ifndef DIMSAT_MEASURES_SHATTERING_STAR_BOUNDS_H
#define DIMSAT_MEASURES_SHATTERING_STAR_BOUNDS_H

#include "measures/incumbent.h"

/* Around the target with the most neighbours, takes the other targets from the nearest on, each for
 * the rarest point where it differs. That is often as wide as can be. */
Status star_offer_greedy(Arena *scratch, Incumbent *incumbent);
/* Ends the search if pairs of examples alone show that no wider star exists, as in a chain. */
Status star_cap_by_colouring(Arena *scratch, Incumbent *incumbent);

#endif
