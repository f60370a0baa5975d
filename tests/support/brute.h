/* Every measure by brute force, straight from its definition. Shares no logic with the product.
 *
 * All of them fill tables of the 3^points samples, so they stop at BRUTE_POINTS. The four
 * consistency measures, td, td_min, xtd, vc and star take milliseconds on 10 points. The games and
 * rtd suit about 7 points, afp about 14 targets, and nctd about 5 points. */
#ifndef DIMSAT_TESTS_BRUTE_H
#define DIMSAT_TESTS_BRUTE_H

#include "class/class.h"

enum { BRUTE_POINTS = 13 };

/* By name, not by alias. In lowest terms. */
DimsatValue brute_value(const Class *cls, const char *measure);
/* The same for a whole number: any measure but afp. */
int64_t brute_measure(const Class *cls, const char *measure);

#endif
