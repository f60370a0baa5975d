/* What the evidence about clashes shares, and the trees that rule out every teacher. */
#ifndef DIMSAT_CHECK_CLASH_TREES_H
#define DIMSAT_CHECK_CLASH_TREES_H

#include "check.h"

typedef struct {
  size_t size; /* the most points that it gives a target */
  bool positive;
} CheckedTeacher;

static inline bool may_give(const Checker *checker, CheckedTeacher teacher, size_t c,
                            size_t point) {
  return !teacher.positive || has(row_of(checker, c), point);
}

/* Every such teacher leaves a clash. */
void check_clash_tree(Checker *checker, CheckedTeacher teacher);

#endif
