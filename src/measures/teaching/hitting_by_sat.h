/* Hitting sets by CaDiCaL, which is how the SAT engine finds teaching sets. */
#ifndef DIMSAT_MEASURES_TEACHING_HITTING_BY_SAT_H
#define DIMSAT_MEASURES_TEACHING_HITTING_BY_SAT_H

#include "search/hitting.h"

HittingMethod hitting_by_sat;

#endif
