/* The bounds on a measure as one incremental formula. It has a query for each, from the strongest
 * to the weakest, so that the first to be satisfiable gives the value. */
#ifndef DIMSAT_MEASURES_CNF_SERIES_H
#define DIMSAT_MEASURES_CNF_SERIES_H

#include "measures/cnf.h"

typedef struct {
  BoundFormula *formula; /* its bound is the weakest */
  size_t strongest;
  Block queries;     /* once it is written: the variable that each query assumes */
  const void **kept; /* by query, as in a BoundFormula */
} BoundSeries;

/* From the formula's bound to `strongest`, or with 0 as far as the measure can go. It leaves out
 * bounds that hold or fail for any class of this size, and so may change the formula's. */
BoundSeries bound_series_open(BoundFormula *formula, size_t strongest);
/* Makes the export that of the series, and says in its header what the queries are. */
Status bound_series_export(BoundSeries *series, Export *export);
/* Gives the formula the strongest bound whose query the model answers, so that it can decode it. */
void bound_series_take_model(const BoundSeries *series, Model model);

#endif
