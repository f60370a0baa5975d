/* The evidence for one bound of a measure. Which parts are there depends on the measure. */
#ifndef DIMSAT_MEASURES_WITNESS_H
#define DIMSAT_MEASURES_WITNESS_H

#include "class/class.h"

typedef struct {
  Sample sample;      /* a centre, or a sample outside H */
  Sample certificate; /* a narrowest certificate in that sample */
} Witness;

#endif
