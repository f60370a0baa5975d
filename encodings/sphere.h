/* The centre of a 1-sphere. */
#ifndef DIMSAT_ENCODINGS_SPHERE_H
#define DIMSAT_ENCODINGS_SPHERE_H

#include "encodings/formula.h"

/* The sample is a centre. Bound: its breadth is at least k. */
Encoding encode_sphere;

#endif
