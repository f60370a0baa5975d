/* Decides a claim about a class, and narrows each measure only as far as the verdict needs. One
 * evaluator serves one claim, on one thread, for any number of classes in turn. */
#ifndef DIMSAT_CLAIMS_EVALUATOR_H
#define DIMSAT_CLAIMS_EVALUATOR_H

#include "claims/planner.h"
#include "claims/subdomains.h"

/* How the last decision went at a comparison or a connective. */
typedef struct {
  bool visited;
  DimsatVerdict verdict;
  Status stop; /* what left it open, unless that is a tie */
} NodeVisit;

struct Evaluator {
  Arena *arena;
  const Claim *claim;
  Calculator calculator;
  Planner planner;
  bool uses_inequalities; /* between measures; see evaluator_allow_inequalities */

  Analysis *analysis;        /* of the class that it was last turned to */
  NodeVisit *visits;         /* by node */
  SubdomainMaximum *maxima;  /* by node, for each max_subdomain */
  Evaluator *for_subdomains; /* NULL until one is needed */
};

/* It lives as long as the arena, and takes each measure's bounds from that measure's own search. */
Status evaluator_new(Arena *arena, const Claim *claim, Evaluator **out);
/* Lets it also use the bounds that other measures imply, unless that could be circular. So it does
 * only for a claim that compares one measure with numbers: any other may itself be, or follow from,
 * one of the inequalities. */
void evaluator_allow_inequalities(Evaluator *evaluator);

/* A run that stops early still sets `out`, from the bounds so far, and is a success if those
 * decide. An open verdict with success is a tie that cannot be resolved. */
Status evaluator_decide(Evaluator *evaluator, Analysis *analysis, DimsatVerdict *out);
/* Turns to a class without deciding anything, for one part of the claim. */
void evaluator_turn_to(Evaluator *evaluator, Analysis *analysis, const ClaimNode *node);

/* ---- These are about the class that it was last turned to. */

/* That of the class after so many duals. NULL if nothing has needed it yet, or it was refused. */
Analysis *evaluator_analysis(const Evaluator *evaluator, size_t duals);
/* Sets the calculator's ranges, for the variables of the node, to what is known. */
void evaluator_read_ranges(Evaluator *evaluator, const ClaimNode *node);
/* The value of a number or a comparison, as far as it is known without further search. */
Status evaluator_peek(Evaluator *evaluator, const ClaimNode *node, const Interval **out);
/* Narrows that value, in the calculator, as far as it goes or until it is at most `ignored`, which
 * may be NULL. */
Status evaluator_compute(Evaluator *evaluator, const ClaimNode *node, const Extended *ignored);
/* The variables of the comparisons that the last decision looked at. */
Word evaluator_visited_variables(const Evaluator *evaluator);

#endif
