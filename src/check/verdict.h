/* The checker's one entry point. */
#ifndef DIMSAT_CHECK_VERDICT_H
#define DIMSAT_CHECK_VERDICT_H

#include <stdbool.h>
#include <stdio.h>

/* The exit codes. */
typedef enum { ACCEPTED, REJECTED, UNREADABLE, EXHAUSTED } Verdict;

/* What the user says that the class is. Without `others` or `all_hypotheses`, H is C. */
typedef struct {
  FILE *targets, *others;
  const char *targets_name, *others_name;
  bool all_hypotheses;
} Expected;

/* Prints to `out` only if the whole proof is correct, and otherwise one line to `errors`. With
 * `expected.targets` NULL, the class is taken from the proof. */
Verdict check_proof(FILE *proof, const char *name, Expected expected, FILE *out, FILE *errors);

#endif
