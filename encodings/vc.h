/* A shattered set. */
#ifndef DIMSAT_ENCODINGS_VC_H
#define DIMSAT_ENCODINGS_VC_H

#include "encodings/formula.h"

/* The sample labels a shattered set with ones. Bound: it has k points. */
Encoding encode_vc;

#endif
