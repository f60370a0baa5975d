/* Decides a claim about a class, and narrows each measure only as far as the verdict needs. One
 * evaluator serves one claim, on one thread, for any number of classes in turn. */
#ifndef DIMSAT_CLAIMS_EVALUATOR_H
#define DIMSAT_CLAIMS_EVALUATOR_H

#include "claims/calculator.h"

/* The progress of one max_subdomain. Its sets are allocated from the analysis. */
typedef struct {
  Word *subdomain; /* the one to try next; NULL before the first */
  Word *witness;   /* where the largest value so far was found; NULL before the first */
  bool finished;
} Sweep;

/* What a comparison needs next: nothing, or that the measure which is `variable` meets `goal`. */
typedef struct {
  Verdict verdict;
  size_t variable; /* or NONE */
  Goal goal;
} Step;

typedef struct {
  bool visited;
  Verdict verdict;
} Visit;

typedef struct Evaluator Evaluator;
struct Evaluator {
  Arena *arena;
  Calculator calculator;
  Analysis *analysis;
  Visit *visits;    /* by node: how the last decision went at each comparison */
  Sweep *sweeps;    /* by node */
  Interval *best;   /* by node: a sweep's largest value so far */
  Evaluator *inner; /* for the subdomains */

  /* A step depends on the ranges alone, and in a hunt the same few come up again and again. */
  RowSet situations;
  VECTOR(Step) steps;
};

Status evaluator_new(Arena *arena, const Claim *claim, Evaluator **out);
/* A run that stops early still sets `out`, from the bounds so far, and is a success if those
 * decide. Undecided with success is a tie that could not be resolved. */
Status evaluator_decide(Evaluator *evaluator, Analysis *analysis, Verdict *out);

/* ---- These are about the class of the last decision. */

/* Sets the calculator's ranges, for the variables in the node, to what is known. */
void evaluator_read_ranges(Evaluator *evaluator, const Node *node);
/* The value of a number or a comparison, as far as it is known. */
const Interval *evaluator_peek(Evaluator *evaluator, const Node *node);
/* Narrows that value as far as it goes, or until it is at most `enough` (which may be NULL). */
Status evaluator_settle(Evaluator *evaluator, const Node *node, mpq_srcptr enough);

/* ---- Between evaluator.c and sweep.c */

/* Turns the evaluator to a class, for the given part of the claim. */
void evaluator_start(Evaluator *evaluator, Analysis *analysis, const Node *node);
/* The range of a variable over all the subdomains of a class. */
Range range_on_subdomains(const Class *cls, Variable variable);
/* Goes on with a max_subdomain until its lower bound rises or it is finished. */
Status sweep_advance(Evaluator *evaluator, const Node *node);

#endif
