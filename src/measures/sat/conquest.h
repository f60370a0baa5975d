/* Cube and conquer, for a measure that is a maximum: every cube is asked for a value above the
 * incumbent until it has none. The cubes depend on the class alone, so they can be dealt out to
 * threads and to shards, and the value is the greatest over all of them. */
#ifndef DIMSAT_MEASURES_SAT_CONQUEST_H
#define DIMSAT_MEASURES_SAT_CONQUEST_H

#include "base/pool.h"
#include "measures/incumbent.h"
#include "measures/sat/bound_solver.h"

typedef struct Conquest Conquest;
/* Asks conquest_question of one cube and reports, until the answer is no or the conquest is over.
 */
typedef Status CubeSolving(Conquest *conquest, Worker *worker, size_t cube);

struct Conquest {
  /* Set by the caller. */
  Analysis *analysis; /* whose call has the result */
  Goal goal;
  const SymmetryGroup *symmetry;
  CubeSolving *solve;
  void *context;

  Run run; /* halted once the incumbent meets the goal */
  Worker *workers;
  Incumbent incumbent; /* its lock also guards the result and `calls` */
  Step calls;          /* all since the incumbent last rose */
};

/* Makes the run and the workers, which last as long as the arena. */
Status conquest_open(Arena *arena, Conquest *conquest);
/* Solves the cubes of the analysis's shard, and then caps the result. */
Status conquer(Conquest *conquest, size_t cubes);

/* For `solve`, from any thread. */
static inline bool conquest_is_over(const Conquest *conquest) {
  return incumbent_reached(&conquest->incumbent);
}
Step conquest_question(const Conquest *conquest);
/* `status` is that of the calls, and is passed on. `found` is read if the answer is yes. */
Status conquest_report(Conquest *conquest, Status status, Step question, const Result *found);

#endif
