/* Which of its examples a target may be given. */
#ifndef DIMSAT_MEASURES_TEACHING_TEACHER_H
#define DIMSAT_MEASURES_TEACHING_TEACHER_H

#include "measures/measure.h"

typedef enum { TEACHER_OF_ANY_EXAMPLES, TEACHER_OF_POSITIVE_EXAMPLES } TeacherKind;

/* Only a positive teacher tells the labels apart, so only its measures change with flips. */
static inline TeacherKind teacher_of(const Measure *measure) {
  return measure->changed_by_flips ? TEACHER_OF_POSITIVE_EXAMPLES : TEACHER_OF_ANY_EXAMPLES;
}

/* Of a word of a target's row, the points that it may be given, and perhaps bits past the last. */
INLINE Word teacher_points(TeacherKind teacher, Word labels) {
  return teacher == TEACHER_OF_POSITIVE_EXAMPLES ? labels : ~(Word)0;
}

INLINE bool teacher_may_give(TeacherKind teacher, const Word *row, size_t point) {
  return teacher == TEACHER_OF_ANY_EXAMPLES || bit_get(row, point);
}

/* A view of all the examples that the target with this row may be given. */
static inline Sample teacher_examples(TeacherKind teacher, Word *all_points, Word *row) {
  return (Sample){teacher == TEACHER_OF_POSITIVE_EXAMPLES ? row : all_points, row};
}

#endif
