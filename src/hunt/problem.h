/* What a hunt is asked, and what it has found. Every method reads the one and adds to the other. */
#ifndef DIMSAT_HUNT_PROBLEM_H
#define DIMSAT_HUNT_PROBLEM_H

#include "claims/claim.h"
#include "class/group.h"
#include "hunt/candidate.h"

/* What an optimum is sought of: see objective.h. Both texts are in the language of claims. */
typedef struct {
  const char *expression;
  bool minimise;
  const char *condition; /* bracketed as an operand of "and" must be; or NULL */
} HuntObjective;

/* The scope is the classes on at most so many points, unless hunt_has_exact_points. */
typedef struct {
  const Claim *claim;             /* without parameters; a condition is part of its premise */
  const HuntObjective *objective; /* or NULL. With one, the claim changes as the hunt goes on */
  size_t points;
  bool pairs;       /* H ranges over the supersets of C */
  Group invariance; /* without generators if none is asked for */
  uint64_t seed;
  DimsatShard shard;
  const char *proof; /* the path of a proof file to write; or NULL */
} HuntProblem;

static inline bool hunt_is_invariant(const HuntProblem *problem) {
  return problem->invariance.count > 0;
}

static inline bool hunt_has_exact_points(const HuntProblem *problem) {
  return problem->objective || hunt_is_invariant(problem);
}

typedef enum {
  HUNT_BY_CENSUS,
  HUNT_BY_INVARIANT_CLASSES,
  HUNT_BY_PEELING,
  HUNT_BY_SAT,
  HUNT_BY_LOCAL_SEARCH
} HuntMethod;

/* What came of examining some classes. */
typedef struct {
  size_t classes;
  size_t ties;       /* the classes on which the verdict stayed open */
  bool premise_met;  /* by some class */
  bool premise_tied; /* its verdict stayed open on some class */
} HuntTally;

/* For a shard, all but `rank` speak of its own share. */
typedef struct {
  HuntMethod method;
  HuntTally tally;
  Candidate counterexample;
  /* How many classes an enumeration has passed, in all shards: the counterexample is the last. */
  size_t rank;
  size_t settled_points;     /* there is no counterexample on up to so many; 0 with exact points */
  bool exhaustive;           /* it went through the scope, to its end or to a counterexample */
  DimsatVerdict premise_met; /* by some class in the scope; true if the claim has no premise */
  /* For an objective, which leaves no counterexample. It is optimal if the hunt is exhaustive. */
  Candidate best;
  const char *best_value; /* exact, as a claim would write it */
} HuntOutcome;

typedef struct {
  Arena *arena;
  HuntProblem problem;
  HuntOutcome outcome;
  double local_search_end; /* the clock reading at which it stops; 0 until it has started */
} Hunt;

static inline bool hunt_has_found(const Hunt *hunt) {
  return hunt->outcome.counterexample.targets > 0;
}

/* Makes a copy of the candidate the hunt's counterexample. */
Status hunt_keep(Hunt *hunt, Candidate candidate);
/* Records that the classes on up to so many points have all been searched without success. */
void hunt_settle(Hunt *hunt, size_t points);

#endif
