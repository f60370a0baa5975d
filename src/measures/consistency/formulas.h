/* "cdim is at least k" and "sdim is at least k" as formulas: there is a sample outside H, total for
 * cdim, with no certificate of breadth below k. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_FORMULAS_H
#define DIMSAT_MEASURES_CONSISTENCY_FORMULAS_H

#include "measures/cnf.h"

extern const MeasureCnf CDIM_CNF, SDIM_CNF;

#endif
