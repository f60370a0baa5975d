/* The minimal certificates of a class up to a breadth, which a CNF for cdim or sdim must list. */
#ifndef DIMSAT_ENCODINGS_LISTED_NARROW_H
#define DIMSAT_ENCODINGS_LISTED_NARROW_H

#include "encodings/listed/formula.h"

typedef struct Certificates Certificates;

/* Refuses if they are too many. Their order does not depend on the threads. */
Status list_narrow_certificates(Arena *arena, const Rows *targets, size_t breadth,
                                const Certificates **out);
/* One clause against each. */
Status ban_certificates(const Formula *formula, const Certificates *certificates);

#endif
