/* The part of the brute force that works on the targets' rows, and needs no table of samples. */
#ifndef DIMSAT_TESTS_BRUTE_ROWS_H
#define DIMSAT_TESTS_BRUTE_ROWS_H

#include "class/class.h"

/* False if the measure is none of these. pnctd and max_avg_degree suit about 20 targets. */
bool brute_from_rows(const Class *cls, const char *measure, DimsatValue *out);

#endif
