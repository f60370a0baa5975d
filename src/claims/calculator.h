/* What ranges of its variables say about a claim. No class is involved. */
#ifndef DIMSAT_CLAIMS_CALCULATOR_H
#define DIMSAT_CLAIMS_CALCULATOR_H

#include "claims/interval.h"

typedef enum { VERDICT_UNDECIDED, VERDICT_FALSE, VERDICT_TRUE } Verdict;

static inline Verdict verdict_of(bool holds) { return holds ? VERDICT_TRUE : VERDICT_FALSE; }
static inline Verdict verdict_negated(Verdict verdict) {
  return verdict ? verdict_of(verdict == VERDICT_FALSE) : VERDICT_UNDECIDED;
}
/* The verdict of not, and, or, implies. An operand that was not looked at is undecided. */
Verdict verdict_join(Op op, Verdict left, Verdict right);

typedef struct {
  Value lower, upper;
} Range;

/* Two ends that no Value could hold otherwise: a parameter that the class lacks, and a count of
 * all the labellings. */
#define VALUE_ABSENT ((Value){0, 0})
static inline Value value_power_of_two(size_t exponent) { return (Value){(int64_t)exponent, -1}; }

static inline Range range_of(int64_t lower, int64_t upper) {
  return (Range){value_of(lower), value_of(upper)};
}
static inline bool range_is_point(Range range) {
  return range.lower.numerator == range.upper.numerator &&
         range.lower.denominator == range.upper.denominator;
}

typedef struct {
  Run *run;
  const Claim *claim;
  Range ranges[MAX_VARIABLES]; /* by variable; set by the caller */
  Interval *values;            /* by node; the caller sets those of max_subdomain */
  Fault fault;                 /* the first that the last call met */
  const Node *culprit;
} Calculator;

Status calculator_open(Arena *arena, const Claim *claim, Calculator *out);
/* Sets the value of a number or a comparison, and of all its parts. */
void calculator_enclose(Calculator *calculator, const Node *node);
/* The same, but slower, and as narrow as it can be made. For when every range in it is a point. */
Status calculator_sharpen(Calculator *calculator, const Node *node);
/* What the value that was last set says about a comparison. */
Verdict calculator_sign(const Calculator *calculator, const Node *comparison);
/* The verdict of any part that is true or false, wherever in the ranges that part is defined. */
Status calculator_judge(Calculator *calculator, const Node *node, Verdict *out);
/* Puts the last fault, if there is one, into words. */
Status calculator_complain(const Calculator *calculator);

#endif
