/* What the parts of `verify` share. */
#ifndef DIMSAT_COMMANDS_VERIFY_VERIFIER_H
#define DIMSAT_COMMANDS_VERIFY_VERIFIER_H

#include "claims/evaluator.h"
#include "commands/report/report.h"

typedef struct {
  const Claim *claim;
  size_t line;   /* 0 if it is not from the file */
  bool expected; /* false under `refutes` */
  Evaluator *evaluator;
  Verdict verdict;
} Check;

typedef struct {
  const char *label;
  Class *cls; /* NULL if listing it stopped early */
  Analysis analysis;
  VECTOR(Check) checks;
} Subject;

struct DimsatVerifier {
  Arena arena;
  Run turn; /* the analyses' run: each claim's share of the time */
  VECTOR(Subject *) subjects;
  size_t checks;
};

static inline bool check_failed(const Check *check) {
  return check->verdict == verdict_of(!check->expected);
}

/* The variables in the comparisons that the verdict took. */
Word check_variables(const Check *check);
Status verifier_report(DimsatVerifier *verifier, Report **out);
/* Refuses claims that a proof file cannot hold. */
Status verifier_check_provable(const DimsatVerifier *verifier);
/* Proves the bounds that the verdicts rest on. Every claim must be decided. */
Status subject_prove(Subject *subject, const char *path);

#endif
