/* One queue under one lock. A busy worker reads only a flag, and takes the lock when that is set.
 */
#include "search/work_stealing.h"

#include "base/pool.h"
#include "base/tuning/tree_search.h"

typedef struct {
  Run *run;
  const SearchProblem *problem;
  SearchState *first;
  atomic_bool needs_attention; /* a worker has failed, or is idle with no cube to take */

  pthread_mutex_t lock; /* guards the rest */
  pthread_cond_t changed;
  Arena arena;
  Cubes cubes;
  size_t next; /* the cubes before it have been taken */
  size_t busy, idle;
  bool failed;
} CubeQueue;

static size_t cubes_waiting(const CubeQueue *queue) { return queue->cubes.count - queue->next; }

/* Under the lock. */
static void announce_change(CubeQueue *queue) {
  queue->needs_attention = queue->failed || queue->idle > cubes_waiting(queue);
  pthread_cond_broadcast(&queue->changed);
}

/* Trades a finished cube for a new one, and waits while one may still come. Returns false when the
 * search is complete or has failed. */
static bool take_cube(CubeQueue *queue, Cube *cube) {
  pthread_mutex_lock(&queue->lock);
  arena_release(&queue->arena, cube->at);
  assert(queue->busy > 0);
  queue->busy--;
  queue->idle++;
  announce_change(queue);
  while (!queue->failed && queue->busy && !cubes_waiting(queue))
    pthread_cond_wait(&queue->changed, &queue->lock);
  bool taken = !queue->failed && cubes_waiting(queue);
  if (taken) {
    *cube = queue->cubes.at[queue->next++];
    queue->busy++;
    queue->idle--;
  }
  pthread_mutex_unlock(&queue->lock);
  return taken;
}

/* Under the lock. */
static Status queue_branch(CubeQueue *queue, SearchState *state) {
  Cube cube;
  TRY(search_hand_over(state, &queue->arena, &cube));
  if (!cube.count) return DIMSAT_OK;
  TRY(PUSH(&queue->arena, queue->cubes, cube));
  announce_change(queue);
  return DIMSAT_OK;
}

/* Hands over a branch if one is still needed, or drops the walk if another worker has failed. */
static Status attend(CubeQueue *queue, SearchState *state) {
  Status status = DIMSAT_OK;
  pthread_mutex_lock(&queue->lock);
  if (queue->failed)
    state->alive = false;
  else if (queue->needs_attention)
    status = queue_branch(queue, state);
  pthread_mutex_unlock(&queue->lock);
  return status;
}

static Status search_cube(CubeQueue *queue, SearchState *state, Cube cube) {
  size_t work_before = state->pace.work;
  TRY(search_enter(state, cube));
  size_t entry_work = state->pace.work - work_before;
  size_t pause = WORK_BETWEEN_HANDOVERS + entry_work / HANDOVER_ENTRY_DIVISOR;
  while (state->alive) {
    TRY(search_continue(state, state->pace.work + pause));
    while (state->alive && !atomic_load_explicit(&queue->needs_attention, memory_order_relaxed))
      TRY(search_advance(state));
    if (state->alive) TRY(attend(queue, state));
  }
  return DIMSAT_OK;
}

static Status search_cubes(CubeQueue *queue, SearchState *state) {
  Cube cube = {0};
  while (take_cube(queue, &cube)) TRY(search_cube(queue, state, cube));
  return DIMSAT_OK;
}

static Status search_with_own_state(CubeQueue *queue) {
  SearchState state;
  Status status = search_open(queue->run, queue->problem, &state);
  if (!status) status = search_cubes(queue, &state);
  search_close(&state);
  return status;
}

/* A worker counts only from here on, because the system may never start it. */
static Status work(void *context, unsigned worker) {
  CubeQueue *queue = context;
  pthread_mutex_lock(&queue->lock);
  queue->busy++;
  pthread_mutex_unlock(&queue->lock);

  Status status = worker ? search_with_own_state(queue) : search_cubes(queue, queue->first);

  pthread_mutex_lock(&queue->lock);
  if (status) queue->failed = true;
  announce_change(queue);
  pthread_mutex_unlock(&queue->lock);
  return status;
}

static Status drain(CubeQueue *queue, Cubes cubes) {
  for (size_t i = 0; i < cubes.count; i++)
    TRY(cubes_add(&queue->arena, &queue->cubes, cubes.at[i]));
  TRY(pool_run(queue->run->settings.threads, work, queue));
  assert(!queue->busy && !cubes_waiting(queue));
  return DIMSAT_OK;
}

Status search_on_all_threads(SearchState *first, Cubes cubes) {
  Run *run = first->arena.run;
  CubeQueue queue = {.run = run,
                     .problem = first->problem,
                     .first = first,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER,
                     .arena = arena_open(run)};
  Status status = drain(&queue, cubes);
  arena_close(&queue.arena);
  return status;
}
