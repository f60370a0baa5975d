/* The sample compression sizes, from their definitions as clauses for CaDiCaL. */
#ifndef DIMSAT_TESTS_BRUTE_SCHEMES_H
#define DIMSAT_TESTS_BRUTE_SCHEMES_H

#include "class/class.h"

/* False if the measure is none of the eight. It suits 5 points and about 10 targets. */
bool brute_compression(const Class *cls, const char *measure, DimsatValue *out);

#endif
