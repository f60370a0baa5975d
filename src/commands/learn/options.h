/* The options of `learn`, checked against each other and with the defaults filled in. */
#ifndef DIMSAT_COMMANDS_LEARN_OPTIONS_H
#define DIMSAT_COMMANDS_LEARN_OPTIONS_H

#include "learn/chances/chances.h"
#include "learn/teachers/teacher.h"

typedef struct {
  const Learner *learner;     /* NULL for an optimum under the distribution */
  OptimumCriterion criterion; /* of that optimum */
  const Teacher *teacher;
  QueryModel model;
  bool asks_chance; /* of success, and not for one dialogue */
  bool imitates;    /* the distribution is that of Theorem 8, and `teacher` is its adversary */
  mpq_srcptr delta; /* or NULL */
  Horizon horizon;
} LearnOptions;

Status learn_options_read(Arena *arena, const DimsatLearning *given, LearnOptions *out);
/* "eq", "mq" or "eqmq" for a QueryModel, and NULL past those. */
const char *query_model_name(size_t model);

#endif
