/* The class itself as the unknown: a formula whose models are classes within given bounds. */
#ifndef DIMSAT_ENCODINGS_UNKNOWN_CLASS_H
#define DIMSAT_ENCODINGS_UNKNOWN_CLASS_H

#include "class/group.h"
#include "sat/cnf.h"

enum { UNKNOWN_MAX_POINTS = 16 };
enum { UNKNOWN_VC, UNKNOWN_TD_MIN, UNKNOWN_RTD, UNKNOWN_TARGETS, UNKNOWN_QUANTITIES };

/* least[q] <= quantity q <= most[q]. */
typedef struct {
  size_t least[UNKNOWN_QUANTITIES], most[UNKNOWN_QUANTITIES];
} Box;

typedef struct {
  size_t points;
  const Group *invariance; /* keeps the class; may be trivial */
  const Box *boxes;        /* the class lies in one of these */
  size_t box_count;
} UnknownClass;

/* The box that holds every class. */
Box unknown_class_whole(size_t points);
/* Whether the formula is small enough to be worth writing. */
bool unknown_class_within_reach(const UnknownClass *unknown);
/* Whether it bounds rtd from above. A solver is slow to find a teaching plan with its class. */
bool unknown_class_needs_plan(const UnknownClass *unknown);
/* Satisfiable exactly if there is such a class. Row r, whose bit x is its label on point x, is then
 * in one if (*members)[r] holds. */
Status encode_unknown_class(Cnf *cnf, const UnknownClass *unknown, const Literal **members);

#endif
