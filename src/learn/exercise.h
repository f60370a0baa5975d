/* The options of `learn`, checked against each other and with the defaults filled in. */
#ifndef DIMSAT_LEARN_EXERCISE_H
#define DIMSAT_LEARN_EXERCISE_H

#include "learn/chance.h"
#include "learn/teacher.h"

typedef struct {
  const Learner *learner; /* NULL for an optimum under the distribution */
  const Teacher *teacher;
  Model model;
  bool bayes;
  bool from_run; /* the distribution is that of Theorem 8, and `teacher` is its adversary */
  bool chance;   /* the question is a chance of success, and not one run */
  mpq_srcptr delta;
  Horizon horizon;
} Exercise;

Status exercise_read(Arena *arena, const DimsatLearning *options, Exercise *out);

#endif
