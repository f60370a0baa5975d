/* A scenario is a target together with the distribution that the teacher draws from. Theorem
 * numbers in this folder are those of docs/theorems.md. */
#ifndef DIMSAT_LEARN_SCENARIO_H
#define DIMSAT_LEARN_SCENARIO_H

#include "class/class.h"
#include "learn/distribution.h"

typedef struct {
  size_t target;
  const Distribution *distribution;
} Scenario;

/* A growing array. All zeros is empty. */
typedef struct {
  Scenario *at;
  size_t count, capacity;
  Fractions *priors; /* by scenario, in any scale; NULL if they are equal */
} Scenarios;

/* The point with the label that the scenario's target gives it. */
INLINE Example scenario_example(const Class *cls, const Scenario *scenario, size_t point) {
  return example_of(point, bit_get(rows_at(&cls->targets, scenario->target), point));
}

/* Adds the distribution with this target, or with each one if it is NONE. */
Status scenarios_add(Arena *arena, const Class *cls, size_t target,
                     const Distribution *distribution, Scenarios *scenarios);
/* The same for every distribution that is uniform on a subdomain. */
Status scenarios_add_subdomains(Arena *arena, const Class *cls, size_t target,
                                Scenarios *scenarios);
/* Theorem 17: for each point of the centre, the target that differs from it there, with the
 * distribution that is uniform on its other points. The centre has at least two. */
Status scenarios_add_sphere(Arena *arena, const Class *cls, Sample centre, Scenarios *scenarios);
/* Drops the scenarios of other targets. Refuses to drop them all. */
Status scenarios_keep(Run *run, size_t target, Scenarios *scenarios);
/* The distribution that all the scenarios have, or NULL. There must be one scenario or more. */
const Distribution *scenarios_common(const Scenarios *scenarios);

#endif
