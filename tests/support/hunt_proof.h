/* A hunt by SAT with a proof, and what the checker makes of that. */
#ifndef DIMSAT_TESTS_HUNT_PROOF_H
#define DIMSAT_TESTS_HUNT_PROOF_H

#include "tests/support/proofs.h"

typedef struct {
  bool found;
  Verdict verdict;
  const char *said;
} CheckedHunt;

CheckedHunt hunt_and_check(Arena *arena, const char *claim, size_t points);

#endif
