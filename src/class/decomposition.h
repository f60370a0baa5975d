/* A class as a product or a sum of classes on disjoint parts of its domain. Neither depends on the
 * order of the points or on flips of their labels.
 *
 * In a *product*, C holds every combination of one restriction of a target to each part, and H
 * likewise. In a *sum* the parts lie side by side over a *base* row: every hypothesis differs from
 * the base within a single part. The base itself may be a target, a hypothesis or neither.
 *
 * Where H is everything, only C is looked at. */
#ifndef DIMSAT_CLASS_DECOMPOSITION_H
#define DIMSAT_CLASS_DECOMPOSITION_H

#include "class/class.h"

typedef struct {
  /* The restriction of C and H to the part. Its target 0 is the base, and each of its other rows
   * is a row of the whole class once the base fills in the other points. */
  Class cls;
  size_t *points; /* by point of the part: that of the whole class. They rise */
} ClassPart;

typedef struct {
  /* Two or more, or none if the class does not decompose. H varies on each, and the points on which
   * it is constant lie in the first. */
  ClassPart *parts;
  size_t count;
  const Word *base; /* for a product, the first target */
} Decomposition;

/* Finds the finest product, which is unique. On a class that is none it takes a few passes over the
 * rows. */
Status decompose_product(Arena *arena, const Class *cls, Decomposition *out);
/* Finds a base, and the finest sum over it in which C varies on every part. If H = C, one is found
 * whenever one exists. A part may be a sum over another base. On a class that is no sum it takes
 * about as long as transposing the rows. */
Status decompose_sum(Arena *arena, const Class *cls, Decomposition *out);

/* Adds the examples of a part's sample to a sample of the whole class. */
void part_lift_sample(const ClassPart *part, Sample sample, Sample whole);
/* Overwrites the part's points in a row of the whole class. */
void part_lift_row(const ClassPart *part, const Word *row, Word *whole);

#endif
