/* What the evidence about clashes shares, and the two kinds that list each target's options. */
#ifndef DIMSAT_CHECK_CLASH_OPTIONS_H
#define DIMSAT_CHECK_CLASH_OPTIONS_H

#include "check.h"

typedef struct {
  size_t size; /* the most points that it gives a target */
  bool positive;
} CheckedTeacher;

static inline bool may_give(const Checker *checker, CheckedTeacher teacher, size_t c,
                            size_t point) {
  return !teacher.positive || has(row_of(checker, c), point);
}

/* Each shows that every such teacher leaves a clash. */
void check_sample_weights(Checker *checker, CheckedTeacher teacher);
void check_clash_tree(Checker *checker, CheckedTeacher teacher);

#endif
