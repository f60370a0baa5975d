/* What cdim, sdim, sing and sph share. The witness of each is a sample outside H, and the value
 * that it shows is the breadth of a narrowest certificate in it. For sph the sample is a centre,
 * which is its own only certificate, and none is stored beside it. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_OUTSIDE_H
#define DIMSAT_MEASURES_CONSISTENCY_OUTSIDE_H

#include "measures/consistency/searches.h"
#include "search/hitting.h"

/* The legend of a witness with a certificate. */
#define OUTSIDE_LEGEND                                                                             \
  {                                                                                                \
    .sample = "sample that no hypothesis fits",                                                    \
    .certificate = "narrowest part that no target fits"                                            \
  }

/* Sets the bounds to `least` and to the greatest breadth that a minimal certificate can have. */
void outside_bound(const Class *cls, int64_t least, Result *result);
/* Whether nothing is left to do. A lower bound that is 1 by definition still wants a witness. */
bool outside_settled(const Analysis *analysis, Goal goal, const Result *result);
/* The check for a sample outside H with a certificate of breadth `lower`. */
bool outside_check(Arena *scratch, const Class *cls, const Result *result);

/* Narrows the result by a direct search, on the class as it is. */
Status outside_search(Analysis *analysis, ConsistencySearch *search, Goal goal, Result *result);
/* The same among the samples that one row fits. It is not in H. */
Status outside_search_within(Analysis *analysis, ConsistencySearch *search, const Word *row,
                             Goal goal, Result *result);
/* The goal for a part of the samples, in which only what beats the witness matters. */
Goal outside_goal_above(Goal goal, const Result *result);
/* Carries a part's witness over to the whole class. If `total`, the base labels the rest. */
Status outside_lift(Arena *arena, const AnalysedParts *parts, size_t part, const Witness *witness,
                    bool total, Sample *sample, Sample *certificate);
/* Makes a sample with a narrowest certificate the witness, if that shows more than the old one. */
Status outside_offer(Analysis *analysis, Sample sample, Sample certificate, Result *result);
/* Offers the witness of another of these measures, if it has one. */
Status outside_inherit(Analysis *analysis, const Result *from, Result *result);

/* The certificate in a witness that has a sample. */
static inline Sample outside_certificate(const Witness *witness) {
  return witness->certificate.support ? witness->certificate : witness->sample;
}

/* Drops examples from a sample outside H, the first that can be spared each time, until it is
 * minimal. */
Status outside_make_minimal(Run *run, const Class *cls, Sample sample);
/* Sets `certificate` to a narrowest in the sample, except that any of breadth at most `enough` will
 * do. `breadth` is NONE if C fits the sample. */
Status find_narrowest_certificate(HittingSolver *hitting, const Class *cls, Sample sample,
                                  size_t enough, Sample certificate, size_t *breadth);

#endif
