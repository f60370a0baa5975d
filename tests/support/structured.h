/* Random classes with structure, their points shuffled and their labels flipped. */
#ifndef DIMSAT_TESTS_STRUCTURED_H
#define DIMSAT_TESTS_STRUCTURED_H

#include "tests/support/harness.h"

/* Each is on at most 64 points, and has further hypotheses about half of the time. */
Class *class_random_product(Arena *arena, Random *random, size_t points);
Class *class_random_sum(Arena *arena, Random *random, size_t points);
/* The rows with at most `changes` changes of label along a line, and in H those with `more`. */
Class *class_few_changes(Arena *arena, Random *random, size_t points, size_t changes, size_t more);

#endif
