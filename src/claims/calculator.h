/* What ranges of its variables say about a claim. No class is involved. Each node gets an interval
 * that holds its value for every choice from the ranges, so a verdict holds for all of them. */
#ifndef DIMSAT_CLAIMS_CALCULATOR_H
#define DIMSAT_CLAIMS_CALCULATOR_H

#include "claims/arithmetic.h"
#include "claims/range.h"
#include "claims/verdict.h"

typedef struct {
  Run *run;
  const Claim *claim;
  VariableRange ranges[MAX_CLAIM_VARIABLES]; /* by variable; the caller sets them */
  Interval *values;                          /* by node; the caller sets those of max_subdomain */
  ClaimFault fault;                          /* the first that the last call met */
  const ClaimNode *faulty_node;
} Calculator;

Status calculator_open(Arena *arena, const Claim *claim, Calculator *out);

static inline Interval *calculator_value(const Calculator *calculator, const ClaimNode *node) {
  return &calculator->values[node->index];
}
/* Whether each variable of the node has a single value. */
bool calculator_has_points(const Calculator *calculator, const ClaimNode *node);

/* Sets the value of a number or a comparison, and of all its parts. */
void calculator_enclose(Calculator *calculator, const ClaimNode *node);
/* The same, but slower, and as tight as it can be made. For when the ranges are points. */
Status calculator_sharpen(Calculator *calculator, const ClaimNode *node);
/* What the value that was last set says about a comparison. */
DimsatVerdict calculator_verdict(const Calculator *calculator, const ClaimNode *comparison);
/* The verdict of any statement within the claim. It is open where that may be undefined. */
Status calculator_judge(Calculator *calculator, const ClaimNode *node, DimsatVerdict *out);
/* Fails with the last fault in words, if there is one. */
Status calculator_refuse_fault(const Calculator *calculator);

#endif
