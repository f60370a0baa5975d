/* What the three ways of hunting share: enumeration, SAT and local search. */
#ifndef DIMSAT_HUNT_HUNT_H
#define DIMSAT_HUNT_HUNT_H

#include "claims/evaluator.h"
#include "encodings/unknown_class.h"

/* A class that can change. The first `targets` of its distinct rows are C, and all of them H. */
typedef struct {
  Rows rows;
  size_t targets;
} Candidate;

typedef struct {
  Arena *arena;
  DimsatHunt asked;
  const Claim *claim;
  Group invariance;

  size_t classes, ties; /* how many were examined, and how many of those stayed undecided */
  Candidate found;      /* no targets until there is a counterexample */
  size_t rank;          /* how many classes the enumeration has passed, in every shard */
} Hunt;

Status hunt_open(Arena *arena, const DimsatHunt *asked, Hunt *out);
/* "rotation and (0 1)". NULL when out of memory. */
const char *hunt_invariance_text(const Hunt *hunt);

/* ---- examiner.c: one thread's means of deciding the claim */

typedef struct {
  Run run;
  Arena arena;
  Evaluator *evaluator;
  size_t classes, ties;
} Examiner;

/* `count` of them, which live as long as the hunt's arena. Each computes on `threads` threads. */
Status examiners_new(Hunt *hunt, Run *run, size_t count, unsigned threads, Examiner **out);
/* Names the class if the claim is undefined on it. `margin` may be NULL. If the claim holds, it is
 * set to how far that is from failing. */
Status examine(Examiner *examiner, Candidate candidate, Verdict *verdict, double *margin);
/* Adds the examiners' counts to the hunt's. */
void hunt_count(Hunt *hunt, const Examiner *examiners, size_t count);
/* Makes a copy of the candidate the hunt's counterexample. */
Status hunt_keep(Hunt *hunt, Candidate candidate);

/* ---- census.c and enumerate.c: every class of a list, in order */

enum { CENSUS_POINTS = 5, CENSUS_PAIR_POINTS = 4 };

/* Bit r stands for the row whose label on point x is bit x of r. */
typedef struct {
  uint32_t targets, others;
} SmallClass;
typedef VECTOR(SmallClass) SmallClasses;

/* Every class, or every pair (C, H), on so many points, once up to permuting points and flipping
 * labels. The fewest targets come first, and then the fewest hypotheses. */
Status census_list(Arena *arena, size_t points, bool pairs, SmallClasses *out);
/* `room` has a word for each of the 2^points rows. */
Candidate small_class_rows(SmallClass cls, size_t points, Word *room);
/* Examines those lists, for 1 to `points` points. */
Status hunt_small_classes(Hunt *hunt, size_t points);
/* Gives 0 if they are too many to examine one by one. */
Status count_invariant_classes(Hunt *hunt, size_t *count);
Status hunt_invariant_classes(Hunt *hunt);

/* ---- boxes.c and solve.c: the class as the unknown of a formula */

/* The bounds within which the claim may be false of a class on so many points. Sets `out->points`
 * to 0 if there is no formula for that. */
Status hunt_boxes(Hunt *hunt, size_t points, UnknownClass *out);
/* `cleared` is a number of points up to which there is known to be no counterexample. */
Status hunt_by_sat(Hunt *hunt, size_t cleared);

/* ---- local.c and shrink.c */

/* Takes at most so many walks (NONE: no limit). `run` is the hunt's or a child of it. */
Status hunt_locally(Hunt *hunt, Run *run, size_t walks);
/* Drops points and concepts from the counterexample while it stays one. If the run stops early, it
 * is still a counterexample. */
Status hunt_shrink(Hunt *hunt, Run *run);

#endif
