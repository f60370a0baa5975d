/* The Bayes optimum against a D-teacher: the least loss on average over the prior. No randomized
 * learner does better in its worst scenario. */
#ifndef DIMSAT_LEARN_CHANCES_BAYES_H
#define DIMSAT_LEARN_CHANCES_BAYES_H

#include "learn/chances/optimum_problem.h"

/* It keeps what it has solved, and lives as long as its arena. */
typedef struct BayesSearch BayesSearch;

Status bayes_new(Arena *arena, const OptimumProblem *problem, BayesSearch **out);
/* It recurses once for each query. */
Status bayes_loss(BayesSearch *search, size_t queries, mpq_ptr loss);

#endif
