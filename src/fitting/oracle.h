/* The concepts of a family up to a size, as an oracle: they fit a sample just if fitting finds a
 * representation of that size for its words. */
#ifndef DIMSAT_FITTING_ORACLE_H
#define DIMSAT_FITTING_ORACLE_H

#include "class/oracle.h"
#include "fitting/family.h"

/* For the domain of all the words with so many letters. It lives as long as the arena. */
Status fitting_oracle_new(Arena *arena, const FittingFamily *family, size_t length, size_t M,
                          const HypothesisOracle **out);

#endif
