/* Traces cannot poll a run. It only reads a flag that asks it to stop, so a second thread watches
 * the limits and sets that flag. */
#include "class/automorphisms.h"

#include "base/counting_sort.h"
#include "base/memory.h"
#include "base/tuning/symmetry.h"
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include <nausparse.h>
#include <traces.h>

enum { NANOSECONDS_PER_SECOND = 1000 * 1000 * 1000 };

/* ---- The graph as nauty takes it */

typedef struct {
  sparsegraph lists;
  int *vertices;   /* nauty's `lab`: colour by colour */
  int *same_again; /* its `ptn`: whether the next of those has the same colour */
  int *orbits;     /* room for a result that is not used */
} NautyInput;

/* In nauty's names, vertex i has d[i] neighbours, which stand in `e` from v[i] on. */
static Status list_neighbours(Arena *arena, const ColouredGraph *graph, sparsegraph *out) {
  size_t vertices = graph->colours.count, ends = 2 * graph->edges.count;
  size_t *starts = NEW(arena, size_t, vertices);
  int *degrees = NEW(arena, int, vertices);
  int *neighbours = NEW(arena, int, ends);
  if (!starts || !degrees || !neighbours) return DIMSAT_NO_MEMORY;
  CountingSort sort = counting_sort_begin(starts, vertices);
  for (size_t i = 0; i < graph->edges.count; i++) {
    counting_sort_count(sort, (size_t)graph->edges.at[i].from);
    counting_sort_count(sort, (size_t)graph->edges.at[i].to);
  }
  counting_sort_arrange(sort);
  for (size_t i = 0; i < graph->edges.count; i++) {
    ColouredGraphEdge edge = graph->edges.at[i];
    neighbours[starts[edge.from] + (size_t)degrees[edge.from]++] = edge.to;
    neighbours[starts[edge.to] + (size_t)degrees[edge.to]++] = edge.from;
  }
  *out = (sparsegraph){.nv = (int)vertices,
                       .nde = ends,
                       .v = starts,
                       .vlen = vertices,
                       .d = degrees,
                       .dlen = vertices,
                       .e = neighbours,
                       .elen = ends};
  return DIMSAT_OK;
}

typedef struct {
  bool is_example;
  int vertex;
  Word colour;
} ColouredVertex;

static int examples_first_by_colour(const void *left, const void *right) {
  const ColouredVertex *a = left, *b = right;
  if (a->is_example != b->is_example) return a->is_example ? -1 : 1;
  if (a->colour != b->colour) return a->colour < b->colour ? -1 : 1;
  return a->vertex - b->vertex;
}

static bool look_alike(ColouredVertex a, ColouredVertex b) {
  return a.is_example == b.is_example && a.colour == b.colour;
}

static Status prepare_input(Arena *arena, const ColouredGraph *graph, size_t examples,
                            NautyInput *out) {
  size_t count = graph->colours.count;
  TRY(list_neighbours(arena, graph, &out->lists));
  ColouredVertex *order = NEW(arena, ColouredVertex, count);
  out->vertices = NEW(arena, int, count);
  out->same_again = NEW(arena, int, count);
  out->orbits = NEW(arena, int, count);
  if (!order || !out->vertices || !out->same_again || !out->orbits) return DIMSAT_NO_MEMORY;
  for (size_t v = 0; v < count; v++)
    order[v] = (ColouredVertex){
        .is_example = v < examples, .vertex = (int)v, .colour = graph->colours.at[v]};
  qsort(order, count, sizeof *order, examples_first_by_colour);
  for (size_t i = 0; i < count; i++) {
    out->vertices[i] = order[i].vertex;
    out->same_again[i] = i + 1 < count && look_alike(order[i], order[i + 1]);
  }
  return DIMSAT_OK;
}

/* ---- One call */

typedef struct {
  Arena *arena;
  SymmetryGroup *out;
  Example *order; /* or NULL. With it, the canonical order is sought and no generator kept */
  Status status;  /* of storing the generators */
  double deadline;
  /* For the watching thread. */
  pthread_mutex_t lock;
  pthread_cond_t finish;
  bool finished;
} NautyCall;

/* nauty's kill flag is process-wide and its callback takes no argument of ours, so it serves one
 * call at a time, which the lock names. */
static struct {
  pthread_mutex_t lock;
  NautyCall *holder;
} nauty_use = {PTHREAD_MUTEX_INITIALIZER, NULL};

/* nauty reads this flag without synchronisation, by design. */
__attribute__((no_sanitize("thread"))) static void set_kill_flag(int value) {
  nauty_kill_request = value;
}

static bool has_room_for_generator(const Group *group) {
  return (group->count + 1) * group->degree <= MOST_GENERATOR_IMAGES;
}

static void keep_generator(int index, int *images, int vertices) {
  (void)index;
  (void)vertices;
  NautyCall *call = nauty_use.holder;
  Group *group = &call->out->group;
  bool has_room = has_room_for_generator(group);
  if (has_room && !call->status) call->status = group_add(call->arena, group, (Example *)images);
  if (!has_room || call->status) set_kill_flag(1);
}

static struct timespec next_look(void) {
  struct timespec time;
  clock_gettime(CLOCK_REALTIME, &time);
  time.tv_nsec += NAUTY_WATCH_NANOSECONDS;
  time.tv_sec += time.tv_nsec / NANOSECONDS_PER_SECOND;
  time.tv_nsec %= NANOSECONDS_PER_SECOND;
  return time;
}

static void *watch_limits(void *argument) {
  NautyCall *call = argument;
  pthread_mutex_lock(&call->lock);
  while (!call->finished) {
    if (run_poll(call->arena->run) || clock_seconds() > call->deadline) set_kill_flag(1);
    struct timespec wake = next_look();
    pthread_cond_timedwait(&call->finish, &call->lock, &wake);
  }
  pthread_mutex_unlock(&call->lock);
  return NULL;
}

static void end_watch(NautyCall *call, pthread_t watcher) {
  pthread_mutex_lock(&call->lock);
  call->finished = true;
  pthread_cond_signal(&call->finish);
  pthread_mutex_unlock(&call->lock);
  pthread_join(watcher, NULL);
}

static void run_traces(NautyInput *input, SymmetryGroup *out, Example *order) {
  SG_DECL(canonical);
  DEFAULTOPTIONS_TRACES(options);
  options.defaultptn = FALSE;
  options.getcanon = order != NULL;
  options.userautomproc = order ? NULL : keep_generator;
  TracesStats stats = {0};
  ran_init(1); /* the same generators on every call */
  Traces(&input->lists, input->vertices, input->same_again, input->orbits, &options, &stats,
         order ? &canonical : NULL);
  for (size_t i = 0; order && i < out->group.degree; i++) order[i] = (Example)input->vertices[i];
  SG_FREE(canonical);
  out->complete = !stats.errstatus && has_room_for_generator(&out->group);
  out->order_mantissa = stats.grpsize1;
  out->order_exponent = stats.grpsize2;
  traces_freedyn();
  schreier_freedyn();
  nausparse_freedyn();
}

static Status run_watched(NautyInput *input, NautyCall *call) {
  pthread_mutex_lock(&nauty_use.lock);
  nauty_use.holder = call;
  pthread_t watcher;
  bool watched = pthread_create(&watcher, NULL, watch_limits, call) == 0;
  if (watched) {
    run_traces(input, call->out, call->order);
    end_watch(call, watcher);
  }
  set_kill_flag(0);
  nauty_use.holder = NULL;
  pthread_mutex_unlock(&nauty_use.lock);
  return watched ? call->status : run_no_memory(call->arena->run);
}

static Status prepare_and_run(Arena *scratch, const ColouredGraph *graph, NautyCall *call) {
  NautyInput input;
  TRY(prepare_input(scratch, graph, call->out->group.degree, &input));
  /* nauty exits when out of memory, so it must not be started without enough. */
  size_t for_vertices = graph->colours.count * NAUTY_BYTES_PER_VERTEX;
  size_t for_edges = graph->edges.count * NAUTY_BYTES_PER_EDGE;
  TRY(memory_afford(scratch->run, for_vertices + for_edges));
  TRY(run_watched(&input, call));
  return run_poll(scratch->run);
}

Status graph_automorphisms(Arena *arena, const ColouredGraph *graph, double deadline,
                           SymmetryGroup *out) {
  NautyCall call = {.arena = arena,
                    .out = out,
                    .deadline = deadline,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .finish = PTHREAD_COND_INITIALIZER};
  Arena scratch = arena_open(arena->run);
  Status status = prepare_and_run(&scratch, graph, &call);
  arena_close(&scratch);
  return status;
}

Status graph_canonical_order(Arena *arena, const ColouredGraph *graph, size_t examples,
                             Example *order) {
  SymmetryGroup unused = {.group = {.degree = examples}};
  NautyCall call = {.arena = arena,
                    .out = &unused,
                    .deadline = INFINITY,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .finish = PTHREAD_COND_INITIALIZER};
  call.order = order;
  return prepare_and_run(arena, graph, &call);
}

const char *automorphisms_library(void) { return "nauty " NAUTYVERSION; }
