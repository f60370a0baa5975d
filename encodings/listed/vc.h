/* A shattered set. */
#ifndef DIMSAT_ENCODINGS_LISTED_VC_H
#define DIMSAT_ENCODINGS_LISTED_VC_H

#include "encodings/listed/formula.h"

/* The sample labels a shattered set with ones. Bound: it has k points. */
ClassEncoding encode_vc;

#endif
