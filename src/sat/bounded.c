/* Both directions are one loop, which differ in the answer that lets it go on. */
#include "sat/bounded.h"

static Status ask(const Bounded *search, size_t *k, Solved *solved) {
  solver_assume(search->solver, search->bound(search->context, *k));
  TRY(solver_solve(search->solver, solved));
  if (*solved == SOLVED_SAT) return search->found(search->context, solver_model(search->solver), k);
  if (*solved == SOLVED_UNSAT && search->refuted) search->refuted(search->context, *k);
  return DIMSAT_OK;
}

/* Moves the bound up for as long as the answer is `passing`. */
static Status climb(const Bounded *search, size_t first, size_t last, Solved passing) {
  Solved solved = passing;
  for (size_t k = first; k <= last && solved == passing; k++) TRY(ask(search, &k, &solved));
  return DIMSAT_OK;
}

Status bounded_maximise(const Bounded *search, size_t first, size_t last) {
  return climb(search, first, last, SOLVED_SAT);
}

Status bounded_minimise(const Bounded *search, size_t first, size_t last) {
  return climb(search, first, last, SOLVED_UNSAT);
}
