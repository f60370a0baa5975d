/* The best deterministic learner, with or without D-samples. */
#ifndef DIMSAT_LEARN_CHANCES_PARETO_H
#define DIMSAT_LEARN_CHANCES_PARETO_H

#include "learn/chances/chances.h"
#include "learn/chances/optimum_problem.h"

/* It keeps what it has solved, and lives as long as its arena. */
typedef struct ParetoSearch ParetoSearch;

Status pareto_new(Arena *arena, const OptimumProblem *problem, ParetoSearch **out);
/* The least loss. It recurses once for each example and query. */
Status pareto_loss(ParetoSearch *search, size_t examples, size_t queries,
                   OptimumCriterion criterion, mpq_ptr loss);

#endif
