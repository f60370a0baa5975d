/* The centre of a star. */
#ifndef DIMSAT_ENCODINGS_LISTED_STAR_H
#define DIMSAT_ENCODINGS_LISTED_STAR_H

#include "encodings/listed/formula.h"

/* C fits the sample and each of its flips. Bound: its breadth is at least k. */
ClassEncoding encode_star;

#endif
