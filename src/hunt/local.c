/* Local search: many short walks, each of which anneals the margin by which the claim holds.
 *
 * A walk changes a list of seed rows, and its class is their closure under a group. Without a given
 * invariance, half of the walks draw a cyclic group, since extremal classes are so often symmetric.
 * Walk i depends on the seed and on i alone, and the first walk to succeed counts, so the result
 * does not depend on the threads. */
#include "hunt/hunt.h"

#include "base/pool.h"
#include "base/random.h"
#include <math.h>

enum { FIRST_POINTS = 5, FIRST_STEPS = 100, MOST_ROWS = 1 << 14 };
static const double TEMPERATURE = 0.2;

typedef struct {
  Hunt *hunt;
  Examiner *examiners;
  pthread_mutex_t lock;
  atomic_size_t winner; /* the first walk that has found a counterexample or failed, or the limit */
  Status status;        /* of that walk */
  size_t started, *walks; /* by worker: the walk that it is on */
} Search;

typedef struct {
  Arena arena;
  Random random;
  Group group;
  bool pairs;
  /* Each has one bit more than the points, which is set if it is only a hypothesis. */
  Rows seeds, previous;
  size_t points;
} Walk;

static bool one_in(Walk *walk, size_t chances) { return !random_below(&walk->random, chances); }

/* Equal cycles and a few fixed points. Going round a cycle may flip the label. */
static Status draw_group(Walk *walk) {
  size_t points = walk->points;
  size_t period = one_in(walk, 2) ? points : 2 + random_below(&walk->random, points - 1);
  bool flipping = one_in(walk, 4);
  Example *map = NEW(&walk->arena, Example, 2 * points);
  if (!map) return DIMSAT_NO_MEMORY;
  for (Example e = 0; e < 2 * points; e++) {
    size_t x = example_point(e);
    bool moves = x < points - points % period, wraps = moves && x % period == period - 1;
    map[e] =
        example_of(wraps ? x + 1 - period : x + moves, example_label(e) != (wraps && flipping));
  }
  return group_add(&walk->arena, &walk->group, map);
}

static Status add_seed(Walk *walk, bool near_another) {
  Word *row = NEW(&walk->arena, Word, walk->seeds.words);
  if (!row) return DIMSAT_NO_MEMORY;
  if (near_another) {
    bits_copy(row, rows_at(&walk->seeds, random_below(&walk->random, walk->seeds.count)),
              walk->seeds.words);
    bit_flip(row, random_below(&walk->random, walk->points));
  } else {
    double density = one_in(walk, 2) ? 0.5 : random_unit(&walk->random) / 2;
    for (size_t x = 0; x < walk->points; x++) bit_put(row, x, random_unit(&walk->random) < density);
  }
  bit_put(row, walk->points, walk->pairs && one_in(walk, 3));
  Status status = rows_push(&walk->arena, &walk->seeds, row);
  arena_release(&walk->arena, row);
  return status;
}

static Status move(Walk *walk) {
  Rows *seeds = &walk->seeds;
  if (!seeds->count || one_in(walk, 3)) return add_seed(walk, seeds->count && one_in(walk, 2));
  Word *seed = rows_at(seeds, random_below(&walk->random, seeds->count));
  if (seeds->count > 1 && one_in(walk, 2))
    bits_copy(seed, rows_at(seeds, --seeds->count), seeds->words);
  else
    bit_flip(seed, random_below(&walk->random, walk->points + walk->pairs));
  return DIMSAT_OK;
}

static Status copy_rows(Arena *arena, Rows *to, const Rows *from) {
  to->count = 0;
  for (size_t i = 0; i < from->count; i++) TRY(rows_push(arena, to, rows_at(from, i)));
  return DIMSAT_OK;
}

/* Gives no targets if the class would be too large. */
static Status close_seeds(Arena *arena, const Walk *walk, Candidate *out) {
  RowSet set = rowset_empty(walk->points);
  Word *row = NEW(arena, Word, walk->seeds.words);
  if (!row) return DIMSAT_NO_MEMORY;
  size_t closed = 0, targets = 0;
  for (int hypothesis = 0; hypothesis < 2; hypothesis++) {
    for (size_t i = 0; i < walk->seeds.count; i++) {
      bits_copy(row, rows_at(&walk->seeds, i), walk->seeds.words);
      if (bit_get(row, walk->points) != hypothesis) continue;
      bit_clear(row, walk->points);
      TRY(rowset_add(arena, &set, row, NULL));
    }
    for (; closed < set.rows.count && set.rows.count <= MOST_ROWS; closed++)
      for (size_t g = 0; g < walk->group.count; g++) {
        if (closed % 64 == 0) TRY(run_poll(arena->run));
        permute_row(group_at(&walk->group, g), rows_at(&set.rows, closed), walk->points, row);
        TRY(rowset_add(arena, &set, row, NULL));
      }
    if (!hypothesis) targets = set.rows.count;
  }
  *out = (Candidate){set.rows, set.rows.count > MOST_ROWS ? 0 : targets};
  return run_poll(arena->run);
}

/* Ends the search with this walk, unless an earlier one has. Later walks are halted, since one
 * hard class could hold them up for long. */
static void announce(Search *search, size_t number, Status status, Candidate candidate) {
  Run *run = search->hunt->arena->run;
  pthread_mutex_lock(&search->lock);
  if (number < search->winner) {
    search->winner = number;
    search->status = status ? status : hunt_keep(search->hunt, candidate);
    for (size_t worker = 0; worker < run->settings.threads; worker++)
      if (search->walks[worker] > number) run_halt(&search->examiners[worker].run);
  }
  pthread_mutex_unlock(&search->lock);
}

static Status try_seeds(Search *search, Examiner *examiner, const Walk *walk, size_t number,
                        double *margin) {
  Arena arena = arena_open(&examiner->run);
  Candidate candidate;
  Verdict verdict = VERDICT_UNDECIDED;
  *margin = INFINITY;
  Status status = close_seeds(&arena, walk, &candidate);
  if (!status && candidate.targets) status = examine(examiner, candidate, &verdict, margin);
  if (!status && verdict == VERDICT_FALSE) announce(search, number, status, candidate);
  arena_close(&arena);
  return status;
}

/* Early walks are small and short. One in four has all the points from the start. */
static Status begin_walk(const Hunt *hunt, Walk *walk, size_t number) {
  size_t most = hunt->asked.points, reach = MIN(most, FIRST_POINTS + number / 4);
  size_t least = MIN(reach, FIRST_POINTS);
  walk->random = (Random){word_mix(hunt->asked.seed) + word_mix(~number)};
  walk->pairs = hunt->asked.pairs;
  walk->points = hunt->invariance.count || number % 4 == 3
                     ? most
                     : least + random_below(&walk->random, reach - least + 1);
  walk->group = hunt->invariance.count ? hunt->invariance : group_trivial(walk->points);
  walk->seeds = walk->previous = rows_empty(walk->points + 1);
  if (!hunt->invariance.count && walk->points > 1 && one_in(walk, 2)) TRY(draw_group(walk));
  size_t seeds = 1 + random_below(&walk->random, walk->group.count ? 3 : 16);
  while (walk->seeds.count < seeds) TRY(add_seed(walk, false));
  return DIMSAT_OK;
}

static Status take_walk(Search *search, Examiner *examiner, Walk *walk, size_t number) {
  TRY(begin_walk(search->hunt, walk, number));
  /* The lengths follow the ruler sequence, so that each length gets the same share of the time. */
  size_t steps = (size_t)FIRST_STEPS << word_first(number / 4 + 1);
  double margin, next;
  TRY(try_seeds(search, examiner, walk, number, &margin));
  for (size_t step = 0; step < steps && number < search->winner; step++) {
    TRY(copy_rows(&walk->arena, &walk->previous, &walk->seeds));
    TRY(move(walk));
    TRY(try_seeds(search, examiner, walk, number, &next));
    if (isnan(margin) || next <= margin - TEMPERATURE * log1p(-random_unit(&walk->random)))
      margin = next;
    else
      TRY(copy_rows(&walk->arena, &walk->seeds, &walk->previous));
  }
  return DIMSAT_OK;
}

static bool next_walk(Search *search, unsigned worker, size_t *number) {
  pthread_mutex_lock(&search->lock);
  *number = search->walks[worker] = search->started++;
  pthread_mutex_unlock(&search->lock);
  return *number < search->winner;
}

static Status work(void *context, unsigned worker) {
  Search *search = context;
  Examiner *examiner = &search->examiners[worker];
  for (size_t number; next_walk(search, worker, &number);) {
    run_state(search->hunt->arena->run, "local search, walk %zu", number + 1);
    Walk walk = {.arena = arena_open(&examiner->run)};
    Status status = take_walk(search, examiner, &walk, number);
    arena_close(&walk.arena);
    if (status) announce(search, number, status, (Candidate){0});
  }
  return DIMSAT_OK;
}

Status hunt_locally(Hunt *hunt, Run *run, size_t walks) {
  unsigned threads = run->settings.threads;
  Search search = {.hunt = hunt, .lock = PTHREAD_MUTEX_INITIALIZER, .winner = walks};
  search.walks = NEW(hunt->arena, size_t, threads);
  if (!search.walks) return DIMSAT_NO_MEMORY;
  TRY(examiners_new(hunt, run, threads, 1, &search.examiners));
  TRY(pool_run(threads, work, &search));
  hunt_count(hunt, search.examiners, threads);
  return search.status;
}
