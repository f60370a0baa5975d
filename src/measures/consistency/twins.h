/* Twins are points on which H has the same labels, or the opposite ones.
 *
 * If C varies on them, a sample that sets two at odds has a certificate of breadth 2 and none
 * narrower, and is a centre if it has nothing else. In any other sample the second adds nothing. So
 * cdim, sdim and sph are the larger of 2 and their value with one point for each set of twins.
 * Points on which H is constant go too: they give only certificates of breadth 1. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_TWINS_H
#define DIMSAT_MEASURES_CONSISTENCY_TWINS_H

#include "measures/analysis.h"

/* If there are such twins, narrows one of those measures by way of the smaller class. `total` says
 * that its witness labels every point. */
Status twins_narrow(Analysis *analysis, bool total, Goal goal, Result *result, bool *has_twins);

#endif
