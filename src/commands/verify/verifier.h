/* The state of `verify`: classes, each with the claims to check on it. */
#ifndef DIMSAT_COMMANDS_VERIFY_VERIFIER_H
#define DIMSAT_COMMANDS_VERIFY_VERIFIER_H

#include "claims/evaluator.h"

typedef struct {
  const Claim *claim;
  size_t line;   /* 0 if it is not from the file */
  bool expected; /* false under `refutes` */
  Evaluator *evaluator;
  DimsatVerdict verdict;
} ClaimCheck;

/* Its claims share one analysis. */
typedef struct {
  const char *label;
  Class *cls; /* NULL if listing it stopped early */
  Analysis analysis;
  VECTOR(ClaimCheck) checks;
} CheckedClass;

struct DimsatVerifier {
  Arena arena;
  Run turn; /* the analyses' run: the present claim's share of the time */
  VECTOR(CheckedClass *) classes;
  size_t check_count; /* over all the classes */
  bool evidence_lost; /* to a lack of memory, after its verdict was reached */
};

static inline bool check_failed(const ClaimCheck *check) {
  return check->verdict == verdict_of(!check->expected);
}

#endif
