/* Teaching without clashes. */
#ifndef DIMSAT_ENCODINGS_LISTED_NCTD_H
#define DIMSAT_ENCODINGS_LISTED_NCTD_H

#include "encodings/listed/formula.h"

/* Sample i holds examples of target i, and no two clash. Bound: each has breadth at most k. */
ClassEncoding encode_nctd;
/* The same with positive examples only. */
ClassEncoding encode_pnctd;

#endif
