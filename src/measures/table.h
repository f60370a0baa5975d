/* Every measure, for code that needs one by name. */
#ifndef DIMSAT_MEASURES_TABLE_H
#define DIMSAT_MEASURES_TABLE_H

#include "measures/measure.h"

extern const Measure CDIM, SDIM, SPH, SING;
extern const Measure TD, TD_MIN, XTD, AFP, LC_EQ, LC_MQ, LC_EQMQ, VC, LDIM, STAR, RTD, NCTD;

#endif
