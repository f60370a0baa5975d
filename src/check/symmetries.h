/* Symmetries that a proof gives, and their orbits. */
#ifndef DIMSAT_CHECK_SYMMETRIES_H
#define DIMSAT_CHECK_SYMMETRIES_H

#include "check.h"

typedef struct TestedSymmetries TestedSymmetries;

/* For permutations that keep C, and with `keep_hypotheses` also H. */
TestedSymmetries *no_symmetries_yet(Checker *checker, bool keep_hypotheses);
/* The image of each example, valid until the next call. Rejects anything but a symmetry. */
const uint32_t *take_symmetry(Checker *checker, TestedSymmetries *known);
/* The number of the image of a row under the symmetry taken last, or ABSENT. */
size_t image_of_row(const Checker *checker, TestedSymmetries *known, size_t row);

/* Takes the keyword "symmetries", a number, and so many. Returns the orbits of the targets, as a
 * partition. */
uint32_t *take_target_orbits(Checker *checker, bool may_flip);

/* A partition, as a forest in which each part's root is its least member. */
void separate_all(uint32_t *parts, size_t count);
size_t part_of(uint32_t *parts, size_t member);
void join_parts(uint32_t *parts, size_t a, size_t b);

#endif
