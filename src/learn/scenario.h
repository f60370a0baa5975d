/* A scenario is a target together with the distribution that the teacher draws from. */
#ifndef DIMSAT_LEARN_SCENARIO_H
#define DIMSAT_LEARN_SCENARIO_H

#include "base/random.h"
#include "class/class.h"
#include "learn/fraction.h"

typedef struct {
  size_t words;
  Word *support;     /* the points of positive weight; never empty */
  Fractions *shares; /* by point, and whole numbers; NULL if uniform on the support */
} Weights;

/* On all the points, until the caller narrows the support. NULL when out of memory. */
Weights *weights_uniform(Arena *arena, size_t points);
/* Takes over `shares`, one for each point. Refuses them if they are all zero. */
Status weights_from(Arena *arena, Fractions *shares, const Weights **out);
/* The weight of a set of points, and the chance of drawing `point` from a set of that weight. */
void weights_total(const Weights *weights, const Word *set, mpz_ptr total);
void weights_chance(const Weights *weights, size_t point, mpz_srcptr total, mpq_ptr chance);
/* A random point of a non-empty subset of the support. */
size_t weights_draw(const Weights *weights, const Word *set, Random *random);
int weights_compare(const Weights *weights, size_t x, size_t y);

typedef struct {
  size_t target;
  const Weights *weights;
} Scenario;

typedef struct {
  Scenario *at;
  size_t count, capacity;
  Fractions *priors; /* by scenario, in any scale; NULL if they are equal */
} Scenarios;

/* Adds the weights with this target, or with each one if it is NONE. */
Status scenarios_add(Arena *arena, const Class *cls, size_t target, const Weights *weights,
                     Scenarios *scenarios);
/* The same for every distribution that is uniform on a subdomain. */
Status scenarios_of_subdomains(Arena *arena, const Class *cls, size_t target, Scenarios *out);
/* Theorem 17: for each point of the centre, the target that differs from it there, with the
 * distribution that is uniform on its other points. */
Status scenarios_of_sphere(Arena *arena, const Class *cls, Sample centre, Scenarios *out);
/* Theorem 8: weights under which a teacher repeats these counterexamples, which are on different
 * points, with a chance above `delta`. */
Status weights_of_run(Arena *arena, size_t points, const Example *examples, size_t count,
                      mpq_srcptr delta, const Weights **out);
/* Drops the scenarios of other targets. */
Status scenarios_keep(Run *run, size_t target, Scenarios *scenarios);
/* The distribution that all the scenarios have, or NULL. */
const Weights *scenarios_common(const Scenarios *scenarios);

#endif
