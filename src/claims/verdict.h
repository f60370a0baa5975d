/* Kleene's logic of true, false and open. A verdict is true or false only if it would stay so
 * however its open parts turned out. */
#ifndef DIMSAT_CLAIMS_VERDICT_H
#define DIMSAT_CLAIMS_VERDICT_H

#include "claims/claim.h"

static inline bool verdict_is_open(DimsatVerdict verdict) { return verdict == DIMSAT_VERDICT_OPEN; }

static inline DimsatVerdict verdict_of(bool holds) {
  return holds ? DIMSAT_VERDICT_TRUE : DIMSAT_VERDICT_FALSE;
}

static inline DimsatVerdict verdict_not(DimsatVerdict verdict) {
  return verdict_is_open(verdict) ? verdict : verdict_of(verdict == DIMSAT_VERDICT_FALSE);
}

static inline DimsatVerdict verdict_or(DimsatVerdict left, DimsatVerdict right) {
  if (left == DIMSAT_VERDICT_TRUE || right == DIMSAT_VERDICT_TRUE) return DIMSAT_VERDICT_TRUE;
  if (verdict_is_open(left) || verdict_is_open(right)) return DIMSAT_VERDICT_OPEN;
  return DIMSAT_VERDICT_FALSE;
}

/* The verdict of a connective. An operand that has not been looked at is open. */
static inline DimsatVerdict verdict_join(ClaimOp op, DimsatVerdict left, DimsatVerdict right) {
  switch (op) {
  case OP_NOT: return verdict_not(left);
  case OP_AND: return verdict_not(verdict_or(verdict_not(left), verdict_not(right)));
  case OP_OR: return verdict_or(left, right);
  case OP_IFF:
    if (verdict_is_open(left) || verdict_is_open(right)) return DIMSAT_VERDICT_OPEN;
    return verdict_of(left == right);
  default: assert(op == OP_IMPLIES); return verdict_or(verdict_not(left), right);
  }
}

/* Whether a connective has a right side that still matters, given the verdict of its left side. */
static inline bool verdict_needs_right(const ClaimNode *connective, DimsatVerdict left) {
  if (!connective->right) return false;
  return verdict_is_open(verdict_join(connective->op, left, DIMSAT_VERDICT_OPEN));
}

#endif
