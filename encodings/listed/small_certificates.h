/* The minimal certificates of a class up to a breadth, which a CNF for cdim or sdim must list. */
#ifndef DIMSAT_ENCODINGS_LISTED_SMALL_CERTIFICATES_H
#define DIMSAT_ENCODINGS_LISTED_SMALL_CERTIFICATES_H

#include "encodings/listed/formula.h"

typedef struct SmallCertificates SmallCertificates;

/* Refuses if they are too many. Their order does not depend on the threads. */
Status list_small_certificates(Arena *arena, const Rows *targets, size_t breadth,
                               const SmallCertificates **out);
/* One clause against each. */
Status ban_certificates(const Formula *formula, const SmallCertificates *certificates);

#endif
