/* A quantity is a whole number of a class whose bounds can be written as clauses about an unknown
 * class. A measure that is one points to it from its `Measure`. */
#ifndef DIMSAT_ENCODINGS_UNKNOWN_CLASS_QUANTITY_H
#define DIMSAT_ENCODINGS_UNKNOWN_CLASS_QUANTITY_H

#include "encodings/cardinality.h"
#include "encodings/unknown_class/subcubes.h"

typedef struct RowRanks RowRanks;

/* What the clauses of all bounds share. */
typedef struct {
  Cnf *cnf;
  SubcubeVariables cls;
  /* By row: whether it is in the class. They are the variables 1, 2, ..., one for each orbit. */
  const Literal *members;
  Counter *member_counter; /* NULL until a bound needs it, as is the next */
  RowRanks *ranks;
} UnknownEncoder;

typedef struct {
  size_t least, most;
} QuantityRange;

/* Returns a literal that enforces the bound where it holds, and that can hold in every class that
 * meets the bound. The bound rules out some of the quantity's range, but not all. */
typedef Literal QuantityBound(UnknownEncoder *encoder, size_t bound);

typedef struct UnknownQuantity UnknownQuantity;
struct UnknownQuantity {
  QuantityRange (*range)(size_t points); /* of the classes on so many points */
  QuantityBound *at_least, *at_most;
  /* About how many clauses a bound takes. NULL if the subcubes' own are the most of them. */
  double (*clauses)(size_t points, bool upper, size_t bound);
  bool upper_bound_is_hard; /* a solver is slow to find a class that meets one */

  /* Facts of the definition, which a solver would be slow to find. Each may be left out. */
  bool monotone;                     /* no subclass has a larger value */
  const UnknownQuantity *largest_of; /* it is that quantity's largest value over the subclasses */
  size_t (*fewest_targets)(size_t value); /* of a class with at least this value */
};

extern const UnknownQuantity UNKNOWN_TARGETS, UNKNOWN_VC, UNKNOWN_TD_MIN, UNKNOWN_RTD;

/* The range of a quantity that counts points. */
static inline QuantityRange range_of_point_counts(size_t points) {
  return (QuantityRange){.least = 0, .most = points};
}

/* A long disjunction, written as a chain so that other clauses may come between its alternatives.
 * `open` is the guard at first, and then says that no alternative so far has been taken. */
typedef struct {
  Cnf *cnf;
  Literal open;
} Alternatives;

static inline void alternatives_add(Alternatives *alternatives, Literal choice) {
  Literal still_open = cnf_fresh(alternatives->cnf);
  CLAUSE(alternatives->cnf, -alternatives->open, choice, still_open);
  alternatives->open = still_open;
}
static inline void alternatives_end(Alternatives *alternatives) {
  CLAUSE(alternatives->cnf, -alternatives->open);
}

#endif
