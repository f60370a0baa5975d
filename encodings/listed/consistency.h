/* A sample outside H that has no small certificate: the witness for cdim and sdim. */
#ifndef DIMSAT_ENCODINGS_LISTED_CONSISTENCY_H
#define DIMSAT_ENCODINGS_LISTED_CONSISTENCY_H

#include "encodings/listed/formula.h"
#include "sat/dimacs.h"

/* H does not fit the sample, which for cdim is total. There is no bound: the call below or
 * ban_certificates follows, or the solver's user bans certificates as they turn up. */
ClassEncoding encode_labelling_outside, encode_sample_outside;

/* The sample has no certificate of at most this breadth, under the quantifiers that this puts into
 * `prefix`. Nothing may be written after it. */
Status quantify_small_certificates(const Formula *formula, size_t breadth, Prefix *prefix);

#endif
