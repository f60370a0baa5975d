/* Bounded search on one incremental solver. The bound is an assumption, so whatever the solver
 * learns at one bound serves at the next. Both searches ask for the bounds from `first` to `last`
 * in rising order, and report each answer at once, so stopping early loses nothing. */
#ifndef DIMSAT_SAT_BOUNDED_H
#define DIMSAT_SAT_BOUNDED_H

#include "sat/solver.h"

typedef struct {
  Solver *solver;
  void *context;
  /* The literal to assume for bound k. It may write clauses, and make further assumptions. */
  Literal (*bound)(void *context, size_t k);
  /* Takes a model. `value` comes as the bound that was asked, and may be set to the model's own. */
  Status (*found)(void *context, Model model, size_t *value);
  /* Bound k has no model. May be NULL. */
  void (*refuted)(void *context, size_t k);
} Bounded;

/* For bounds "at least k": goes on past the value of each model, until a bound is refuted. */
Status bounded_maximise(const Bounded *search, size_t first, size_t last);
/* For bounds "at most k": goes on until there is a model. */
Status bounded_minimise(const Bounded *search, size_t first, size_t last);

#endif
