#include "class/graph.h"

#include "base/memory.h"

#include <stdlib.h>
#include <time.h>

#include <nausparse.h>
#include <traces.h>

enum { MOST_IMAGES = 1 << 22, BYTES_PER_VERTEX = 1000, BYTES_PER_EDGE = 40 };
enum { WATCH_NANOSECONDS = 20000000, BILLION = 1000000000 };

typedef struct {
  Arena *arena;
  Group *group;
  Status status;
  double deadline;
  pthread_mutex_t lock;
  pthread_cond_t finish;
  bool finished;
} Call;

/* nauty's kill flag is process-wide and its callback takes no argument of ours, so it serves one
 * call at a time, which the lock names. */
static struct {
  pthread_mutex_t lock;
  Call *holder;
} nauty_use = {PTHREAD_MUTEX_INITIALIZER, NULL};

/* nauty reads this flag without synchronisation, by design. */
__attribute__((no_sanitize("thread"))) static void set_kill_flag(int value) {
  nauty_kill_request = value;
}

static void keep_generator(int index, int *images, int vertices) {
  (void)index, (void)vertices;
  Call *call = nauty_use.holder;
  bool full = (call->group->count + 1) * call->group->degree > MOST_IMAGES;
  if (!full && !call->status) call->status = group_add(call->arena, call->group, (Example *)images);
  if (full || call->status) set_kill_flag(1);
}

static void *watch(void *argument) {
  Call *call = argument;
  pthread_mutex_lock(&call->lock);
  while (!call->finished) {
    if (run_poll(call->arena->run) || clock_seconds() > call->deadline) set_kill_flag(1);
    struct timespec wake;
    clock_gettime(CLOCK_REALTIME, &wake);
    wake.tv_nsec += WATCH_NANOSECONDS;
    wake.tv_sec += wake.tv_nsec / BILLION;
    wake.tv_nsec %= BILLION;
    pthread_cond_timedwait(&call->finish, &call->lock, &wake);
  }
  pthread_mutex_unlock(&call->lock);
  return NULL;
}

static void run_traces(sparsegraph *graph, int *cells, Call *call, Symmetry *out) {
  DEFAULTOPTIONS_TRACES(options);
  options.defaultptn = FALSE;
  options.userautomproc = keep_generator;
  TracesStats stats = {0};
  ran_init(1); /* the same generators on every call */
  Traces(graph, cells, cells + graph->nv, cells + 2 * graph->nv, &options, &stats, NULL);
  out->complete = !stats.errstatus && (call->group->count + 1) * call->group->degree <= MOST_IMAGES;
  out->order_mantissa = stats.grpsize1;
  out->order_exponent = stats.grpsize2;
  traces_freedyn();
  schreier_freedyn();
  nausparse_freedyn();
}

static Status run_watched(sparsegraph *graph, int *cells, Call *call, Symmetry *out) {
  pthread_t watcher;
  pthread_mutex_lock(&nauty_use.lock);
  nauty_use.holder = call;
  bool watched = !pthread_create(&watcher, NULL, watch, call);
  if (watched) {
    run_traces(graph, cells, call, out);
    pthread_mutex_lock(&call->lock);
    call->finished = true;
    pthread_cond_signal(&call->finish);
    pthread_mutex_unlock(&call->lock);
    pthread_join(watcher, NULL);
  }
  set_kill_flag(0);
  nauty_use.holder = NULL;
  pthread_mutex_unlock(&nauty_use.lock);
  return watched ? call->status : run_no_memory(call->arena->run);
}

static Status list_neighbours(Arena *arena, const Graph *graph, sparsegraph *out) {
  size_t vertices = graph->colours.count;
  *out = (sparsegraph){.nv = (int)vertices, .nde = 2 * graph->edges.count};
  out->v = NEW(arena, size_t, out->vlen = vertices);
  out->d = NEW(arena, int, out->dlen = vertices);
  out->e = NEW(arena, int, out->elen = out->nde);
  if (!out->v || !out->d || !out->e) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < graph->edges.count; i++)
    out->d[graph->edges.at[i].from]++, out->d[graph->edges.at[i].to]++;
  for (size_t v = 0, start = 0; v < vertices; v++) {
    out->v[v] = start;
    start += (size_t)out->d[v];
    out->d[v] = 0;
  }
  for (size_t i = 0; i < graph->edges.count; i++) {
    Edge edge = graph->edges.at[i];
    out->e[out->v[edge.from] + (size_t)out->d[edge.from]++] = edge.to;
    out->e[out->v[edge.to] + (size_t)out->d[edge.to]++] = edge.from;
  }
  return DIMSAT_OK;
}

typedef struct {
  bool later; /* not an example */
  int vertex;
  Word colour;
} Coloured;

static int by_colour(const void *left, const void *right) {
  const Coloured *a = left, *b = right;
  if (a->later != b->later) return a->later - b->later;
  if (a->colour != b->colour) return a->colour < b->colour ? -1 : 1;
  return a->vertex - b->vertex;
}

/* nauty's `lab` and `ptn`, and room for its `orbits`. */
static int *partition(Arena *arena, const Graph *graph, size_t examples) {
  size_t count = graph->colours.count;
  Coloured *order = NEW(arena, Coloured, count);
  int *cells = NEW(arena, int, 3 * count);
  if (!order || !cells) return NULL;
  for (size_t v = 0; v < count; v++)
    order[v] = (Coloured){v >= examples, (int)v, graph->colours.at[v]};
  qsort(order, count, sizeof *order, by_colour);
  for (size_t i = 0; i < count; i++) {
    cells[i] = order[i].vertex;
    cells[count + i] = i + 1 < count && i + 1 != examples && order[i].colour == order[i + 1].colour;
  }
  return cells;
}

static Status search(Arena *scratch, const Graph *graph, Call *call, Symmetry *out) {
  sparsegraph lists;
  TRY(list_neighbours(scratch, graph, &lists));
  int *cells = partition(scratch, graph, out->group.degree);
  if (!cells) return DIMSAT_NO_MEMORY;
  /* nauty exits when out of memory. */
  TRY(memory_afford(scratch->run,
                    graph->colours.count * BYTES_PER_VERTEX + graph->edges.count * BYTES_PER_EDGE));
  TRY(run_watched(&lists, cells, call, out));
  return run_poll(scratch->run);
}

Status graph_automorphisms(Arena *arena, const Graph *graph, double deadline, Symmetry *out) {
  Call call = {
      arena, &out->group, DIMSAT_OK, deadline, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
      false};
  Arena scratch = arena_open(arena->run);
  Status status = search(&scratch, graph, &call, out);
  arena_close(&scratch);
  return status;
}
