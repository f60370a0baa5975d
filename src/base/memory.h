/* The memory that a run holds: what its arenas have allocated, and what they were charged for other
 * libraries. The limit applies to that count, so the rest of the process has no bearing on it. */
#ifndef DIMSAT_BASE_MEMORY_H
#define DIMSAT_BASE_MEMORY_H

#include "base/run.h"

size_t memory_held(const Run *run);
/* For arenas. A charge that would pass the limit fails, and is not counted. */
Status memory_charge(Run *run, size_t bytes);
void memory_refund(Journal *journal, size_t bytes);

/* CaDiCaL, nauty and GMP abort when an allocation fails, so ask before they may need this much.
 * It is checked against the run's limit and the process's address space, and is not counted. */
Status memory_afford(Run *run, size_t bytes);

#endif
