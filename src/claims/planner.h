/* Chooses the next step towards the verdict or the value of a node, from the ranges in a
 * calculator.
 *
 * It takes the cheapest measure that is not yet exact, so that the dearest is left with a single
 * yes-or-no question, and gives it the weakest goal that helps. A plan only affects the work: every
 * verdict comes from the calculator. */
#ifndef DIMSAT_CLAIMS_PLANNER_H
#define DIMSAT_CLAIMS_PLANNER_H

#include "claims/calculator.h"

typedef struct {
  const ClaimNode *node;
  bool verdict_suffices;   /* for a comparison; otherwise the value is wanted */
  const Extended *ignored; /* values up to this one are of no interest; or NULL */
  bool subdomains_left;    /* a max_subdomain in the node is unfinished */
} PlanRequest;

typedef enum { PLAN_DONE, PLAN_NARROW, PLAN_TRY_SUBDOMAINS } PlanAction;

typedef struct {
  PlanAction action;
  DimsatVerdict verdict;  /* when done, if it was wanted; open for a tie */
  ClaimVariable variable; /* whose measure to narrow, as far as `goal` */
  Goal goal;
} PlanStep;

/* A step depends on the ranges alone, and in a hunt the same few come up again and again. So the
 * planner remembers each situation, that is a comparison with its ranges, and its step. */
typedef struct {
  Arena *arena;
  Calculator *calculator;
  RowSet situations;
  VECTOR(PlanStep) steps; /* by situation */
} Planner;

Planner planner_open(Arena *arena, Calculator *calculator);
/* Fails if the node is undefined. When a value is wanted and the plan is done, the calculator has
 * that value. */
Status planner_next(Planner *planner, PlanRequest request, PlanStep *out);

#endif
