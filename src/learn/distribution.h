/* Exact probability distributions on points, and on any other things that are numbered. */
#ifndef DIMSAT_LEARN_DISTRIBUTION_H
#define DIMSAT_LEARN_DISTRIBUTION_H

#include "base/fraction.h"
#include "base/random.h"

typedef struct {
  size_t words;
  Word *support; /* the points of positive weight; never empty */
  /* By point. They are coprime whole numbers, or NULL if they are equal on the support, so equal
   * distributions look alike. */
  Fractions *weights;
} Distribution;

/* On all the points, until the caller takes some out of the support. NULL when out of memory. */
Distribution *distribution_uniform(Arena *arena, size_t points);
/* Takes over and rescales `weights`, one for each point. Refuses them if they are all zero. */
Status distribution_of_weights(Arena *arena, Fractions *weights, const Distribution **out);
bool distributions_equal(const Distribution *a, const Distribution *b);

/* The weight of a set of points. */
void distribution_weight(const Distribution *distribution, const Word *set, mpz_ptr weight);
/* The chance of drawing the point from a set that holds it and has this weight. */
void distribution_chance(const Distribution *distribution, size_t point, mpz_srcptr set_weight,
                         mpq_ptr chance);
/* A random point of a non-empty subset of the support. */
size_t distribution_draw(const Distribution *distribution, const Word *set, Random *random);
/* Negative, zero or positive, as x is lighter than y, as heavy or heavier. */
int distribution_compare(const Distribution *distribution, size_t x, size_t y);

#endif
