/* A learner picks its next query from the version space and its own plan, and from nothing else.
 * So it can meet any teacher, be taken back to an earlier state, and have equal states merged. To
 * add one, define a Learner in a file of its own and list it in table.c. */
#ifndef DIMSAT_LEARN_LEARNERS_LEARNER_H
#define DIMSAT_LEARN_LEARNERS_LEARNER_H

#include "learn/context.h"
#include "learn/query.h"

/* A query in the making. Every answer to it but "yes" must remove a target. */
typedef struct {
  QueryKind kind;   /* starts as equivalence */
  size_t point;     /* for a membership query */
  Word *hypothesis; /* room for that of an equivalence query */
  Sample plan;      /* as the learner left it at its last query; at first empty */
} LearnerChoice;

/* Which upper bound on the queries holds; see query_bounds.c. */
typedef enum {
  GUARANTEE_OF_MODEL, /* the theorem for its kinds of query */
  GUARANTEE_BY_HALVING,
  GUARANTEE_BY_TD,
  GUARANTEE_BY_TARGETS,
} LearnerGuarantee;

typedef struct {
  const char *name;
  QueryModel model;
  LearnerGuarantee guarantee;
  bool improper;           /* its hypotheses may lie outside H */
  bool knows_distribution; /* so it needs the scenarios, whatever the teacher */
  /* Refuses a class that it cannot run on. `state` lives in the context's arena. */
  Status (*open)(LearningContext *context, void **state);
  Status (*ask)(void *state, const VotingSpace *space, LearnerChoice *choice);
} Learner;

extern const Learner HALVING_LEARNER, CERTIFICATES_LEARNER, STRONG_LEARNER, TEACHING_LEARNER,
    SORTED_LEARNER, SMALLEST_LEARNER, OPTIMAL_LEARNER;
/* Ended by NULL. */
extern const Learner *const LEARNERS[];

/* floor(log2(targets)) + 1: the most queries that halving takes, the "yes" included. */
static inline size_t halving_most(size_t targets) {
  ASSERT_HOT(targets > 0);
  return WORD_BITS - (size_t)__builtin_clzll(targets);
}
/* The same with doubling: the sum over its rounds. */
size_t doubling_most(const Class *cls);

#endif
