/* How a run watches its limits, starts threads and shows progress. */
#ifndef DIMSAT_BASE_TUNING_RUNS_H
#define DIMSAT_BASE_TUNING_RUNS_H

/* Between looks at the process's memory, each of which takes some microseconds. */
#define WATCH_INTERVAL_SECONDS 0.005
/* A run that ends within the first never shows a progress line, and the second is as fast as the
 * eye can follow. */
#define QUIET_START_SECONDS 0.5
#define PROGRESS_INTERVAL_SECONDS 0.1

/* Starting and joining a thread takes about a tenth of this, so a shorter job runs alone. */
#define SECONDS_BEFORE_THREADS 0.001

/* The default limit, as a part of the machine's memory. The rest is for what a run cannot count. */
#define DEFAULT_MEMORY_SHARE 0.75

enum {
  MOST_THREADS = 1024, /* more than any machine has cores; searches keep some state for each */
  /* What a thread reserves, used or not: 8 MB for its stack, and with glibc 64 MB for its heap. */
  ADDRESS_SPACE_PER_THREAD = 72 << 20,
  /* An arena tells its run of what it holds in steps of this size, so that threads that make many
   * small allocations do not fight over one counter. */
  BILLING_STEP_BYTES = 64 << 10,
  /* From here on an allocation is checked against the address space, and asks for large pages. */
  LARGE_BLOCK_BYTES = 4 << 20
};

#endif
