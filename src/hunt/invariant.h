/* The classes, or pairs (C, H), that a group keeps. Each is a union of orbits of rows, so they can
 * be numbered. The numbering is the same on every machine, and shards depend on it. */
#ifndef DIMSAT_HUNT_INVARIANT_H
#define DIMSAT_HUNT_INVARIANT_H

#include "hunt/problem.h"

/* Stated limits. At a few microseconds a class, the longest list takes about a minute. */
enum { INVARIANT_MOST_POINTS = 12, INVARIANT_MOST_CLASSES = 1 << 24 };

typedef struct {
  size_t count; /* 0 if they are past the limits */
  size_t points;
  bool pairs;
  size_t *orbit_of; /* by row, from 0 */
  size_t orbits;
} InvariantClasses;

Status invariant_classes(Arena *arena, const HuntProblem *problem, InvariantClasses *out);
/* `room` has a word for each of the 2^points rows. */
Candidate invariant_class_rows(const InvariantClasses *classes, size_t number, Word *room);

#endif
