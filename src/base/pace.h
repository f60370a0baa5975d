/* Polling by work done, for loops whose steps are often too short to read the clock in each. Work
 * is counted in about the time of an operation on a word, and a rough count is enough. */
#ifndef DIMSAT_BASE_PACE_H
#define DIMSAT_BASE_PACE_H

#include "base/run.h"
#include "base/tuning/base.h"

/* All zeros is the start. `work` may be read as a clock that is the same on every machine, and an
 * inner loop that cannot stop may add to it. */
typedef struct {
  size_t work;
  size_t polled; /* `work` at the last poll */
} Pace;

/* Adds to the work, and polls the run if that is due. */
static inline Status pace_spend(Pace *pace, Run *run, size_t work) {
  pace->work += work;
  if (pace->work - pace->polled < WORK_PER_POLL) return DIMSAT_OK;
  pace->polled = pace->work;
  return run_poll(run);
}

/* The same with no state, for a loop whose steps 0, 1, 2, ... all cost the same. It polls in the
 * steps during which the total passes a multiple of WORK_PER_POLL. */
static inline Status pace_step(Run *run, size_t step, size_t work_per_step) {
  size_t since_poll = step * work_per_step % WORK_PER_POLL;
  if (since_poll + work_per_step < WORK_PER_POLL) return DIMSAT_OK;
  return run_poll(run);
}

#endif
