/* Facts about one sample, which are tested against the rows and need no evidence. */
#ifndef DIMSAT_CHECK_CONSISTENCY_H
#define DIMSAT_CHECK_CONSISTENCY_H

#include "check.h"

bool some_target_fits(const Checker *checker, const Word *sample);
/* The sample is outside H, and C fits it after any one flip. */
bool is_centre(Checker *checker, const Word *sample);

#endif
