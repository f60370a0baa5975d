/* For measures that are the breadth of a widest sample of some kind. */
#ifndef DIMSAT_MEASURES_WIDEST_H
#define DIMSAT_MEASURES_WIDEST_H

#include "encodings/formula.h"
#include "measures/measure.h"

/* The widest sample so far, for several threads. */
typedef struct {
  Analysis *analysis;
  Result *result;
  Sample *kept;       /* where the sample goes, allocated from the analysis */
  atomic_size_t best; /* only wider samples matter */
  size_t ceiling;
  pthread_mutex_t lock;
} Widest;

/* The result must not meet the goal yet. */
void widest_open(Widest *widest, Analysis *analysis, Goal goal, Result *result, Sample *kept);
static inline bool widest_reached(const Widest *widest) { return widest->best >= widest->ceiling; }
/* Keeps the labels of `row` on `support`, if that is wider than the best. */
Status widest_offer(Widest *widest, const Word *row, const Word *support);
/* After a search that ran to its end or reached the ceiling. */
void widest_finish(Widest *widest);
/* The whole search, by an encoding whose bound is "at least k". `with_hypotheses`: it depends on H.
 */
Status widest_by_sat(Arena *scratch, Widest *widest, Encoding *encoding, bool with_hypotheses);

#endif
