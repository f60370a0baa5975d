#include "measures/consistency/tree.h"

#include "base/pool.h"

enum { CUBES_PER_SHARD = 8, WORK_BETWEEN_GIFTS = 50000 };

Status tree_attempt(Walker *walker, Cube cube, uint64_t limit, bool *done) {
  bool alive;
  TRY(walker_enter(walker, cube.at, cube.count, &alive));
  while (alive && walker->work < limit) TRY(walker_advance(walker, &alive));
  *done = !alive;
  return DIMSAT_OK;
}

static Status copy_cube(Arena *arena, Cube cube, Cubes *cubes) {
  Cube copy = {0};
  for (size_t i = 0; i < cube.count; i++) TRY(PUSH(arena, copy, cube.at[i]));
  return PUSH(arena, *cubes, copy);
}

/* Counts only levels that offer a choice, so that a chain of forced steps is walked once. */
static Status cut_at(Walker *walker, Arena *arena, size_t choices, Cubes *out) {
  bool alive;
  TRY(walker_enter(walker, NULL, 0, &alive));
  while (alive) {
    size_t made = 0;
    for (size_t d = 0; d < walker->depth; d++) {
      const Level *level = &walker->levels.at[d];
      made += !level->last || (level->turns && !walker->way.at[level->turns - 1].taken);
    }
    if (made == choices) TRY(copy_cube(arena, walker->way, out));
    TRY(made == choices ? walker_skip(walker, &alive) : walker_advance(walker, &alive));
  }
  return DIMSAT_OK;
}

Status tree_split(Walker *walker, Arena *arena, size_t wanted, Cubes *out) {
  *out = (Cubes){0};
  for (size_t choices = 1; choices == 1 || (out->count && out->count < wanted); choices++) {
    while (out->count) arena_release(arena, out->at[--out->count].at);
    TRY(cut_at(walker, arena, choices, out));
  }
  return DIMSAT_OK;
}

/* The threads meet only when one runs dry: a busy one then gives away its shallowest branch. */
typedef struct {
  Arena arena; /* under the lock, like the rest */
  Walker *first;
  Cubes cubes;
  size_t next, busy, waiting;
  bool failed;
  atomic_bool hungry;
  pthread_mutex_t lock;
  pthread_cond_t changed;
} Crew;

static void announce(Crew *crew) {
  crew->hungry = crew->failed || crew->waiting > crew->cubes.count - crew->next;
  pthread_cond_broadcast(&crew->changed);
}

static bool take_cube(Crew *crew, Cube *cube) {
  pthread_mutex_lock(&crew->lock);
  arena_release(&crew->arena, cube->at);
  crew->busy--, crew->waiting++;
  announce(crew);
  while (!crew->failed && crew->busy && crew->next == crew->cubes.count)
    pthread_cond_wait(&crew->changed, &crew->lock);
  bool taken = !crew->failed && crew->next < crew->cubes.count;
  if (taken) {
    *cube = crew->cubes.at[crew->next++];
    crew->busy++, crew->waiting--;
  }
  pthread_mutex_unlock(&crew->lock);
  return taken;
}

static Status feed(Crew *crew, Walker *walker, bool *alive) {
  Cube cube = {0};
  pthread_mutex_lock(&crew->lock);
  *alive = !crew->failed;
  Status status = *alive && crew->hungry ? walker_give(walker, &crew->arena, &cube) : DIMSAT_OK;
  if (!status && cube.count) status = PUSH(&crew->arena, crew->cubes, cube);
  if (cube.count) announce(crew);
  pthread_mutex_unlock(&crew->lock);
  return status;
}

static Status walk_cubes(Crew *crew, Walker *walker) {
  for (Cube cube = {0}; take_cube(crew, &cube);) {
    bool alive;
    uint64_t started = walker->work;
    TRY(walker_enter(walker, cube.at, cube.count, &alive));
    /* A gift costs its taker about what entering this cube did. */
    uint64_t pause = WORK_BETWEEN_GIFTS + (walker->work - started) / 4, due = walker->work + pause;
    while (alive) {
      TRY(walker_advance(walker, &alive));
      if (!alive || walker->work < due ||
          !atomic_load_explicit(&crew->hungry, memory_order_relaxed))
        continue;
      TRY(feed(crew, walker, &alive));
      due = walker->work + pause;
    }
  }
  return DIMSAT_OK;
}

static Status join_crew(void *context, unsigned worker) {
  Crew *crew = context;
  const Walker *first = crew->first;
  Walker own;
  pthread_mutex_lock(&crew->lock);
  crew->busy++;
  pthread_mutex_unlock(&crew->lock);
  Status status =
      worker ? walker_open(first->arena.run, first->quest, first->rules, &own) : DIMSAT_OK;
  if (!status) status = walk_cubes(crew, worker ? &own : crew->first);
  if (worker) arena_close(&own.arena);
  pthread_mutex_lock(&crew->lock);
  crew->failed |= status != DIMSAT_OK;
  announce(crew);
  pthread_mutex_unlock(&crew->lock);
  return status;
}

/* Every shard makes the same cubes, having done the same so far, and keeps every K-th. */
static Status choose_share(Crew *crew) {
  Quest *quest = crew->first->quest;
  if (!quest->shards) return PUSH(&crew->arena, crew->cubes, (Cube){0});
  Cubes all;
  TRY(tree_split(crew->first, &crew->arena, CUBES_PER_SHARD * quest->shards, &all));
  Word hash = 1;
  for (size_t i = 0; i < all.count; i++) {
    for (size_t t = 0; t < all.at[i].count; t++)
      hash = word_mix(hash + 2 * (Word)all.at[i].at[t].example + all.at[i].at[t].taken);
    hash = word_mix(~hash);
    if (i % quest->shards == quest->shard) TRY(PUSH(&crew->arena, crew->cubes, all.at[i]));
  }
  quest->split_hash = hash;
  return DIMSAT_OK;
}

Status tree_finish(Walker *walker) {
  Run *run = walker->arena.run;
  Crew crew = {.arena = arena_open(run),
               .first = walker,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .changed = PTHREAD_COND_INITIALIZER};
  Status status = choose_share(&crew);
  if (!status) status = pool_run(run->settings.threads, join_crew, &crew);
  arena_close(&crew.arena);
  return status;
}
