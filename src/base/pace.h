/* Polling by work done, for loops whose steps are often too short to read the clock in each. */
#ifndef DIMSAT_BASE_PACE_H
#define DIMSAT_BASE_PACE_H

#include "base/run.h"

enum { WORK_PER_POLL = 1 << 16 };

typedef struct {
  size_t work, polled; /* in about the time of an operation on a word */
} Pace;

static inline Status pace_spend(Pace *pace, Run *run, size_t work) {
  pace->work += work;
  if (pace->work - pace->polled < WORK_PER_POLL) return DIMSAT_OK;
  pace->polled = pace->work;
  return run_poll(run);
}

#endif
