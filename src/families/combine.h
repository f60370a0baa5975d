/* Listing the concepts that are made of given parts: their unions, intersections and sums. */
#ifndef DIMSAT_FAMILIES_COMBINE_H
#define DIMSAT_FAMILIES_COMBINE_H

#include "class/listing.h"

/* ---- These start from an empty listing. */

/* The unions of at most `bound` parts. A size is the least number of parts. */
Status list_unions(Arena *scratch, const Rows *parts, size_t bound, Listing *listing);
/* Their complements, which are the intersections of the parts' complements. */
Status list_complements_of_unions(Arena *scratch, const Rows *parts, size_t bound,
                                  Listing *listing);
/* False, and then true. */
Status list_constants(Arena *scratch, Listing *listing);
Status list_every_labelling(Listing *listing);

/* ---- This adds to a listing. */

/* Adds `base` (NULL: no ones) plus, mod 2, each choice of exactly `count` parts. The results must
 * be distinct and new. */
Status list_sums(Arena *scratch, const Word *base, const Rows *parts, size_t count,
                 Listing *listing);

#endif
