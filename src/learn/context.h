/* What learners and teachers are given: the class, the scenarios, and the user's choices. */
#ifndef DIMSAT_LEARN_CONTEXT_H
#define DIMSAT_LEARN_CONTEXT_H

#include "learn/scenario.h"
#include "measures/analysis.h"

/* The kinds of query that a learner uses: equivalence, membership, or both. */
typedef enum { MODEL_EQ, MODEL_MQ, MODEL_EQMQ } QueryModel;

typedef struct {
  Arena *arena; /* holds every learner, teacher and result */
  Run *run;
  const Class *cls;
  Analysis *analysis;
  Rows columns; /* row x holds the targets that label point x with 1 */
  Scenarios scenarios;
  size_t target; /* the one that the user gave, or NONE */
  QueryModel model;
  bool doubling;
  Word seed;
} LearningContext;

/* With no scenario and no target. */
Status learning_context_open(Arena *arena, const Class *cls, LearningContext *out);

#endif
