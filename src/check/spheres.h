/* What a sphere tree can show. Each function reads one tree. */
#ifndef DIMSAT_CHECK_SPHERES_H
#define DIMSAT_CHECK_SPHERES_H

#include "check.h"

/* No 1-sphere has a size from `least` to `most`. */
void check_no_sphere(Checker *checker, size_t least, size_t most);
/* Each minimal sample that H does not fit has a certificate of at most this breadth. */
void check_samples_have_certificates(Checker *checker, size_t breadth);
/* One of the rows fits each subsample of at most this breadth. */
void check_subsamples_fit(Checker *checker, const Word *rows, size_t count, const Word *sample,
                          size_t breadth);
/* No sample of `least` examples of the target has a witness in C for each of them. The rows are the
 * targets, and then some for which this is known already. */
void check_no_star(Checker *checker, const Word *rows, size_t count, size_t target, size_t least);

#endif
