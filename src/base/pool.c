/* Threads are started for each job and joined at its end, so none outlives a call. */
#include "base/pool.h"

#include "base/tuning/runs.h"
#include <math.h>
#include <stdlib.h>

/* As much as a main thread usually has, since the same searches run on both. */
enum { STACK_BYTES = 8 << 20 };

typedef struct {
  pthread_t thread;
  Status (*work)(void *, unsigned);
  void *context;
  unsigned index;
  Status status;
} Thread;

static void *start_thread(void *argument) {
  Thread *thread = argument;
  thread->status = thread->work(thread->context, thread->index);
  return NULL;
}

/* An error outranks a stop, and a halt is only the echo of whatever caused it. */
static int gravity(Status status) {
  if (!status) return 0;
  if (status == DIMSAT_INTERRUPTED) return 1;
  return stopped_early(status) ? 2 : 3;
}

Status pool_run(unsigned workers, Status (*work)(void *, unsigned), void *context) {
  Thread *threads = workers > 1 ? calloc(workers, sizeof *threads) : NULL;
  if (!threads) return work(context, 0);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  unsigned started = 1;
  for (; started < workers; started++) {
    threads[started] = (Thread){.work = work, .context = context, .index = started};
    if (pthread_create(&threads[started].thread, &attributes, start_thread, &threads[started]))
      break;
  }
  pthread_attr_destroy(&attributes);
  Status status = work(context, 0);
  for (unsigned i = 1; i < started; i++) {
    pthread_join(threads[i].thread, NULL);
    if (gravity(threads[i].status) > gravity(status)) status = threads[i].status;
  }
  free(threads);
  return status;
}

typedef struct {
  Run *run;
  Status (*work)(void *, unsigned, size_t);
  void *context;
  size_t items;
  atomic_size_t next;
  double until; /* the time at which a worker stops taking items */
} ItemQueue;

static Status drain(void *context, unsigned worker) {
  ItemQueue *queue = context;
  while (isinf(queue->until) || clock_seconds() < queue->until) {
    size_t item = queue->next++;
    if (item >= queue->items) break;
    Status status = run_poll(queue->run);
    if (!status) status = queue->work(queue->context, worker, item);
    if (status) {
      queue->next = queue->items;
      return status;
    }
  }
  return DIMSAT_OK;
}

Status pool_each(Run *run, size_t items, Status (*work)(void *, unsigned, size_t), void *context) {
  ItemQueue queue = {.run = run,
                     .work = work,
                     .context = context,
                     .items = items,
                     .until = clock_seconds() + SECONDS_BEFORE_THREADS};
  TRY(drain(&queue, 0));
  if (queue.next >= items) return DIMSAT_OK;
  queue.until = INFINITY;
  return pool_run((unsigned)MIN(run->settings.threads, items - queue.next), drain, &queue);
}

/* The list ends with a worker that is all zeros. */
static void close_workers(void *workers) {
  for (Worker *worker = workers; worker->arena.run; worker++) arena_close(&worker->arena);
}

Status workers_new(Arena *arena, Worker **out) {
  size_t threads = arena->run->settings.threads;
  Worker *workers = NEW(arena, Worker, threads + 1);
  if (!workers) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < threads; i++) workers[i].arena = arena_open(arena->run);
  *out = workers;
  return arena_defer(arena, close_workers, workers);
}
