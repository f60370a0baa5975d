/* Reads the JSON of a representation as a user would, sharing no logic with the product. */
#ifndef DIMSAT_TESTS_REPRESENTED_H
#define DIMSAT_TESTS_REPRESENTED_H

#include "fitting/fitting.h"

/* That it belongs to the family, has the size that it states, and agrees with the words. */
void assert_represents(Run *run, const Representation *representation, const char *family,
                       Words words);

#endif
