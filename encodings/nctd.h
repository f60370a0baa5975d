/* Teaching without clashes. */
#ifndef DIMSAT_ENCODINGS_NCTD_H
#define DIMSAT_ENCODINGS_NCTD_H

#include "encodings/formula.h"

/* Sample i holds examples of target i, and no two clash. Bound: each has breadth at most k. */
Encoding encode_nctd;

#endif
