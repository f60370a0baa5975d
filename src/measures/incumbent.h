/* For measures that are the breadth of a widest sample of some kind. */
#ifndef DIMSAT_MEASURES_INCUMBENT_H
#define DIMSAT_MEASURES_INCUMBENT_H

#include "measures/analysis.h"

/* The widest sample so far, for several threads. */
typedef struct {
  Analysis *analysis;
  Result *result;
  Sample *kept;       /* where the sample goes, allocated from the analysis */
  atomic_size_t best; /* only wider samples matter */
  size_t ceiling;
  pthread_mutex_t lock;
} Incumbent;

/* The result must not meet the goal yet. */
void incumbent_open(Incumbent *incumbent, Analysis *analysis, Goal goal, Result *result,
                    Sample *kept);
static inline bool incumbent_reached(const Incumbent *incumbent) {
  return incumbent->best >= incumbent->ceiling;
}
/* Keeps the labels of `row` on `support`, if that is wider than the best. */
Status incumbent_offer(Incumbent *incumbent, const Word *row, const Word *support);
/* After a search that ran to its end or reached the ceiling. */
void incumbent_finish(Incumbent *incumbent);
/* The whole search, by the measure's formula for "at least k". */
Status incumbent_by_sat(Arena *scratch, Incumbent *incumbent);

#endif
