/* A Pareto front of vectors of losses: none of them is at most another in every entry. */
#ifndef DIMSAT_LEARN_CHANCES_FRONT_H
#define DIMSAT_LEARN_CHANCES_FRONT_H

#include "base/fraction.h"

typedef struct {
  size_t width, count;
  Fractions *exact;     /* the vectors, end to end, and after them the draft */
  VECTOR(double) rough; /* the same rounded down, so they never contradict the order of `exact` */
} LossFront;

/* Empty. NULL when out of memory. */
LossFront *front_new(Arena *arena, size_t width);

/* Good until the front's next draft. */
static inline mpq_t *front_vector(const LossFront *front, size_t index) {
  return front->exact->at + index * front->width;
}

/* Makes room for a vector that the caller fills in, and copies `start` there unless it is NULL. */
Status front_draft(LossFront *front, mpq_t *start, mpq_t **draft);
/* Keeps the draft unless a vector is nowhere above it, and drops those that it is nowhere above. */
void front_offer_draft(LossFront *front);
/* Offers the vector with this loss in every entry. */
Status front_offer_constant(LossFront *front, unsigned long loss);
/* Whether it holds the vector of zeros, and so no other. */
bool front_is_lossless(const LossFront *front);
/* Frees the numbers of drafts and of dropped vectors. */
Status front_trim(LossFront *front);

#endif
