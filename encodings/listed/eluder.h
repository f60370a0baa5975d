/* A sequence of examples in which each point splits the targets that fit the examples before it. */
#ifndef DIMSAT_ENCODINGS_LISTED_ELUDER_H
#define DIMSAT_ENCODINGS_LISTED_ELUDER_H

#include "encodings/listed/formula.h"

/* Sample i is the one example at place i of the sequence. Bound: the first k places are filled. */
ClassEncoding encode_eluder;

#endif
