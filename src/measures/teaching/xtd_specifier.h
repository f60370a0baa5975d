/* Specifying sets of one sample after another. A miss is a target's disagreement with the sample.
 *
 * A specifying set hits the misses of all the targets but one, which is spared. Sparing another
 * than the nearest saves at most one point: add a point where that other misses. */
#ifndef DIMSAT_MEASURES_TEACHING_XTD_SPECIFIER_H
#define DIMSAT_MEASURES_TEACHING_XTD_SPECIFIER_H

#include "base/pace.h"
#include "search/hitting.h"

typedef struct {
  Run *run;
  const Rows *targets;
  HittingSolver *hitting;
  Pace pace;
  Word *points; /* room for a set of them */

  /* Of the sample surveyed last. */
  Sample sample;
  size_t *misses;          /* by target */
  size_t nearest;          /* a target with the fewest */
  size_t runner_up_misses; /* the fewest of any other */
} Specifier;

Status specifier_open(Arena *arena, const Rows *targets, Specifier *out);
/* The sample is borrowed, and the calls below are about it. */
void specifier_survey(Specifier *specifier, Sample sample);
/* Looks for `limit` points that rule out every target but the spared one, which may be NONE. */
Status specifier_within(Specifier *specifier, size_t spared, size_t limit, Word *points,
                        bool *found);
/* A narrowest specifying set of a total sample, except that any of `enough` points will do. */
Status specifier_narrowest(Specifier *specifier, size_t enough, Word *points, size_t *breadth);
/* The examples of the sample that a target has, until the next call. */
Sample specifier_agreement(Specifier *specifier, size_t target);

#endif
