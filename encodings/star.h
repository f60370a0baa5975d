/* The centre of a star. */
#ifndef DIMSAT_ENCODINGS_STAR_H
#define DIMSAT_ENCODINGS_STAR_H

#include "encodings/formula.h"

/* C fits the sample and each of its flips. Bound: its breadth is at least k. */
Encoding encode_star;

#endif
