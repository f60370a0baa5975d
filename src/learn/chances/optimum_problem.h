/* The problem of the best learner, as its two searches share it. Both work with losses, the chances
 * of no "yes", and try every hypothesis, since one that contradicts a counterexample can be the
 * best.
 */
#ifndef DIMSAT_LEARN_CHANCES_OPTIMUM_PROBLEM_H
#define DIMSAT_LEARN_CHANCES_OPTIMUM_PROBLEM_H

#include "learn/context.h"
#include "learn/query.h"
#include "measures/queries/game.h"

typedef struct {
  const Class *cls;
  bool d_samples; /* counterexamples come from an adversary, in place of a D-teacher */
  /* Without those that no answer tells from an earlier one. The priors add up to 1. */
  Scenarios scenarios;
  Rows hypotheses; /* without those that act like an earlier one */
  Game *game;
  Word *targets; /* scratch */
} OptimumProblem;

Status optimum_problem_open(Arena *arena, const LearningContext *context, bool d_samples,
                            OptimumProblem *out);

/* The scenarios that agree with the answers so far, in order. */
typedef struct {
  size_t *at;
  size_t count;
} LiveScenarios;

Status optimum_all_scenarios(Arena *arena, const OptimumProblem *problem, LiveScenarios *out);
/* Whether the queries are enough for their targets even against the worst teacher, so that there is
 * no loss. */
Status optimum_is_certain(const OptimumProblem *problem, LiveScenarios live, size_t queries,
                          bool *certain);
/* Whether the scenario says "yes" to the hypothesis. */
bool optimum_accepts(const OptimumProblem *problem, size_t scenario, const Word *hypothesis);

/* One answer, by the scenarios that can give it. */
typedef struct {
  LiveScenarios live;
  size_t *places;     /* of each among those that were live before */
  Fractions *chances; /* of the answer, in each; NULL if an adversary picks it */
} PossibleAnswer;

typedef VECTOR(PossibleAnswer) PossibleAnswers;

/* The answers other than "yes" to an equivalence query, or to one for a random example. */
Status optimum_answers(Arena *arena, const OptimumProblem *problem, LiveScenarios live,
                       const Query *query, PossibleAnswers *out);

#endif
