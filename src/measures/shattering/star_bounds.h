/* Bounds on the star number that need no search. */
#ifndef DIMSAT_MEASURES_SHATTERING_STAR_BOUNDS_H
#define DIMSAT_MEASURES_SHATTERING_STAR_BOUNDS_H

#include "measures/incumbent.h"

/* Offers a star around the target with the most neighbours. It is often as wide as can be. */
Status star_offer_greedy(Arena *scratch, Incumbent *incumbent);
/* Lowers the ceiling to the incumbent if pairs of examples alone show that no star is wider, as in
 * a chain. */
Status star_cap_by_colouring(Arena *scratch, Incumbent *incumbent);

#endif
