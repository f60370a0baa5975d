/* The laws of cdim, sdim and sph. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_OUTSIDE_LAWS_H
#define DIMSAT_MEASURES_CONSISTENCY_OUTSIDE_LAWS_H

#include "measures/measure.h"

Law cdim_of_product, sdim_or_sph_of_product;
Law cdim_of_sum, sdim_of_sum, sph_of_sum;

#endif
