/* A census lists every class on a few points, or every pair (C, H), once up to isomorphism: that
 * is, up to permuting points and, if asked, flipping labels. Its order is the same on every
 * machine, and shards depend on it. */
#ifndef DIMSAT_HUNT_CENSUS_H
#define DIMSAT_HUNT_CENSUS_H

#include "hunt/candidate.h"

/* Stated limits. One more point would give over 10^11 classes or pairs. */
enum { CENSUS_POINTS = 5, CENSUS_PAIR_POINTS = 4, CENSUS_ROWS = 1 << CENSUS_POINTS };

/* A set of rows. Bit r stands for the row whose label on point x is bit x of r. */
typedef uint32_t RowMask;

typedef struct {
  RowMask targets, others; /* C, and H less C */
} SmallClass;
typedef VECTOR(SmallClass) SmallClasses;

typedef struct {
  size_t points;
  bool pairs;
  bool up_to_flips;
} CensusKind;

typedef struct ClassCensus ClassCensus;

/* It lives as long as the arena. */
Status census_new(Arena *arena, CensusKind kind, ClassCensus **out);
/* Appends the classes with so many targets, in the census's arena. Those with the fewest hypotheses
 * come first. */
Status census_list(ClassCensus *census, size_t targets, SmallClasses *out);
/* For a class of the census: how many classes are isomorphic to it, itself included. */
size_t census_orbit_size(const ClassCensus *census, SmallClass cls);

/* `room` has a word for each of the 2^points rows. */
Candidate small_class_rows(SmallClass cls, size_t points, Word *room);

#endif
