/* The formulas for upper bounds on the teaching measures. */
#ifndef DIMSAT_MEASURES_TEACHING_FORMULAS_H
#define DIMSAT_MEASURES_TEACHING_FORMULAS_H

#include "measures/cnf.h"

extern const MeasureCnf TD_CNF, TD_MIN_CNF, RTD_CNF, PRTD_CNF;

/* A `decode` for a formula with a sample for each target. They are kept by target, and the widest
 * is the upper bound. */
Status decode_teaching_sets(BoundFormula *formula, Model model, Result *result);

#endif
