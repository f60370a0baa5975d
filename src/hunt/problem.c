/* The changes to an outcome that several methods make. */
#include "hunt/problem.h"

Status hunt_keep(Hunt *hunt, Candidate candidate) {
  Word *old_rows = hunt->outcome.counterexample.rows.bits;
  TRY(candidate_copy(hunt->arena, candidate, &hunt->outcome.counterexample));
  arena_release(hunt->arena, old_rows);
  return DIMSAT_OK;
}

void hunt_settle(Hunt *hunt, size_t points) {
  /* A class with a tie may be a counterexample. */
  if (hunt->outcome.tally.ties || hunt_has_exact_points(&hunt->problem)) return;
  hunt->outcome.settled_points = MAX(hunt->outcome.settled_points, points);
}
