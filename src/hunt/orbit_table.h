/* The orbits of rows under a group, with the subcubes that each meets. A class that the group keeps
 * looks the same on all the sets of points in one orbit, so one set of each orbit is enough. */
#ifndef DIMSAT_HUNT_ORBIT_TABLE_H
#define DIMSAT_HUNT_ORBIT_TABLE_H

#include "base/pace.h"
#include "class/group.h"
#include "hunt/candidate.h"

/* A stated limit: every row is visited. */
enum { ORBIT_TABLE_MOST_POINTS = 24 };

typedef struct {
  const Group *group;
  size_t weight;      /* of the rows, under a group without flips; or NONE for all rows */
  size_t unshattered; /* orbits that alone shatter a set of this size are left out */
  size_t taught;      /* the size of the teaching sets */
} OrbitTableKind;

/* Subcube 2^size * t + p has the pattern p on the t-th set of that size. */
typedef struct {
  OrbitTableKind kind;
  VECTOR(Word) rows;   /* orbit by orbit */
  VECTOR(size_t) ends; /* by orbit, in `rows` */
  Rows traces;         /* by orbit: the subcubes on `unshattered` points that it meets */
  Rows once, twice; /* by orbit: those on `taught` points in which it has 1, or 2, rows or more */
} OrbitTable;

/* DIMSAT_UNDECIDED if the table would be too large. */
Status orbit_table_new(Arena *arena, OrbitTableKind kind, OrbitTable *out);

static inline size_t orbit_table_start(const OrbitTable *table, size_t orbit) {
  return orbit ? table->ends.at[orbit - 1] : 0;
}
/* The union of some orbits. */
Status orbit_table_class(Arena *arena, const OrbitTable *table, const size_t *orbits, size_t count,
                         Candidate *out);

#endif
