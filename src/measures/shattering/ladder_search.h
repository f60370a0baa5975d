/* The search for ladders. One on d points has the 2d + 1 rungs c0, x1, c1, ..., xd, cd: targets and
 * points in turn, where a target labels the points below it 1 and those above it 0.
 *
 * The rungs are filled from both ends inwards. A rung at an end only asks that all the rungs of the
 * other kind between the ends meet it with one label. So what is left to do is a gap, with a set of
 * points and a set of targets that may fill it. A candidate's trace is what it would leave of the
 * other set. The search uses:
 *
 *   - only a candidate whose trace lies in no other needs to be tried, and one of each orbit;
 *   - the rungs of one kind have distinct traces, each with room for the rungs that come after it;
 *   - either end will do, so it takes the one with fewer and smaller traces.
 *
 * A gap that cannot be filled is a lemma, which is kept for when its sets come up again. A proof is
 * the same search without symmetry, with its lemmas written down. */
#ifndef DIMSAT_MEASURES_SHATTERING_LADDER_SEARCH_H
#define DIMSAT_MEASURES_SHATTERING_LADDER_SEARCH_H

#include "measures/analysis.h"
#include "proof/prover.h"

typedef struct LadderSearch LadderSearch;

/* Valid until the search goes on. */
typedef struct {
  size_t points;         /* 0 if there is no ladder */
  const uint32_t *rungs; /* the last may be unset */
} Ladder;

/* `prover` may be NULL. */
Status ladder_search_new(Arena *arena, Analysis *analysis, Prover *prover, LadderSearch **out);

/* Takes the largest trace again and again. What it has found holds even if it fails. */
Status ladder_climb(LadderSearch *search, Ladder *out);
/* Looks for a ladder on this many points: at least 1, and at most one more than there are. */
Status ladder_seek(LadderSearch *search, size_t points, Ladder *out);

#endif
