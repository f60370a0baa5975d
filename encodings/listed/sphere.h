/* The centre of a 1-sphere. */
#ifndef DIMSAT_ENCODINGS_LISTED_SPHERE_H
#define DIMSAT_ENCODINGS_LISTED_SPHERE_H

#include "encodings/listed/formula.h"

/* The sample is a centre. Bound: its breadth is at least k. */
ClassEncoding encode_sphere;

#endif
