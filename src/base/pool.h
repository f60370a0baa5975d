/* Threads. Work starts on the calling thread, which is worker 0. */
#ifndef DIMSAT_BASE_POOL_H
#define DIMSAT_BASE_POOL_H

#include "base/arena.h"

/* Calls work(context, worker) for each worker below `workers` at the same time, and returns the
 * gravest failure. If the system has no thread to give, the later workers are left out, so the
 * work must not depend on them. */
Status pool_run(unsigned workers, Status (*work)(void *context, unsigned worker), void *context);

/* Calls work(context, worker, item) for each item below `items`, handed out in order, until one
 * fails or the run stops. Workers are numbered below the run's thread count. A job of under a
 * millisecond starts no thread. */
Status pool_each(Run *run, size_t items,
                 Status (*work)(void *context, unsigned worker, size_t item), void *context);

/* What one worker keeps from item to item. */
typedef struct {
  Arena arena; /* its own, because an arena belongs to one thread */
  void *state; /* starts as NULL */
} Worker;

/* One for each of the run's threads. Their arenas close with this one. */
Status workers_new(Arena *arena, Worker **out);

#endif
