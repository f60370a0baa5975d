/* A learner picks its next query from the version space and its own plan, and from nothing else.
 * So it can meet any teacher, be taken back to an earlier state, and have equal states merged. To
 * add one, define a Learner in a file of its own and list it in learner.c. */
#ifndef DIMSAT_LEARN_LEARNER_H
#define DIMSAT_LEARN_LEARNER_H

#include "learn/query.h"
#include "measures/analysis.h"

/* The kinds of query that a learner uses. */
typedef enum { MODEL_EQ, MODEL_MQ, MODEL_EQMQ } Model;
extern const char *const MODEL_NAMES[3];

/* What learners and teachers are given. */
typedef struct {
  Arena *arena;
  Run *run;
  const Class *cls;
  Analysis *analysis;
  Rows columns; /* of the targets */
  Scenarios scenarios;
  size_t target; /* the one that the user gave, or NONE */
  Model model;
  bool doubling;
  Word seed;
} Classroom;

/* Without scenarios. */
Status classroom_open(Arena *arena, const Class *cls, Classroom *out);

typedef struct {
  const char *name;
  Model model;
  bool majority; /* its hypotheses are majority votes, which may leave H */
  /* Refuses a class that it cannot run on. `self` lives in the classroom's arena. */
  Status (*open)(Classroom *room, void **self);
  /* Fills in the query, whose row is allocated and whose kind starts as equivalence. Every answer
   * to it must remove a target. The plan is the learner's to change, and starts empty. */
  Status (*ask)(void *self, const Space *space, Sample plan, Query *query);
} Learner;

extern const Learner HALVING, CERTIFICATES, STRONG, TEACHING, SORTED, SMALLEST, OPTIMAL;
/* Ended by NULL. */
extern const Learner *const LEARNERS[];

/* The most queries that halving takes on this many targets, the "yes" included. */
static inline size_t halving_most(size_t targets) {
  return WORD_BITS - (size_t)__builtin_clzll(targets);
}
/* The same with doubling: the sum over its rounds. */
size_t doubling_most(const Class *cls);

#endif
