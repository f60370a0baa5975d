/* A permutation is one-to-one on rows, so it keeps a finite set if it maps the set into itself. The
 * rows go in bands of 64, as columns, where a permutation only moves and negates whole words. Each
 * band is turned into columns once for all the candidates, and the bands are shared among threads.
 */
#include "class/keeping.h"

#include "base/pace.h"
#include "base/pool.h"
#include "base/tuning/symmetry.h"

_Static_assert((int)WORD_BITS <= (int)LOOKUP_BATCH, "a band of rows is looked up at once");

typedef struct {
  const Class *cls;
  const RowSet *hypotheses;
  const Group *candidates;
  atomic_bool *refuted; /* by candidate */
  Worker *workers;
} KeepingTest;

/* One worker's room. */
typedef struct {
  Word *columns, *moved_columns, *images;
  size_t first, count; /* of the rows in `columns` */
} RowBand;

static Status take_band(Worker *worker, size_t words, RowBand **out) {
  if (!worker->state) {
    RowBand *band = NEW(&worker->arena, RowBand, 1);
    if (!band) return DIMSAT_NO_MEMORY;
    band->columns = NEW(&worker->arena, Word, words * WORD_BITS);
    band->moved_columns = NEW(&worker->arena, Word, words * WORD_BITS);
    band->images = NEW(&worker->arena, Word, words * WORD_BITS);
    if (!band->columns || !band->moved_columns || !band->images) return DIMSAT_NO_MEMORY;
    worker->state = band;
  }
  *out = worker->state;
  return DIMSAT_OK;
}

/* Whether the band's rows go to hypotheses, and just the targets to targets. */
static bool keeps_band(const KeepingTest *test, RowBand *band, const Example *permutation) {
  const Class *cls = test->cls;
  for (size_t x = 0; x < cls->points; x++) {
    Example image = permutation[example_of(x, true)];
    Word column = word_with_label(band->columns[x], example_label(image));
    band->moved_columns[example_point(image)] = column;
  }
  band_from_columns(band->moved_columns, cls->words, band->images);
  size_t found[WORD_BITS];
  rowset_find_many(test->hypotheses, band->images, band->count, found);
  for (size_t i = 0; i < band->count; i++) {
    if (found[i] == NONE) return false;
    bool from_target = band->first + i < cls->targets.count;
    bool to_target = found[i] < cls->targets.count;
    if (from_target != to_target) return false;
  }
  return true;
}

static Status test_batch(void *context, unsigned worker, size_t batch) {
  KeepingTest *test = context;
  const Rows *rows = &test->cls->hypotheses;
  RowBand *band;
  TRY(take_band(&test->workers[worker], rows->words, &band));
  Run *run = test->workers[worker].arena.run;
  Pace pace = {0};
  size_t end = MIN(rows->count, (batch + 1) * ROWS_PER_KEEPING_BATCH);
  for (band->first = batch * ROWS_PER_KEEPING_BATCH; band->first < end; band->first += WORD_BITS) {
    band->count = MIN(WORD_BITS, end - band->first);
    band_to_columns(rows_at(rows, band->first), band->count, rows->words, band->columns);
    for (size_t g = 0; g < test->candidates->count; g++) {
      if (atomic_load_explicit(&test->refuted[g], memory_order_relaxed)) continue;
      TRY(pace_spend(&pace, run, WORD_BITS * (rows->words + WORK_PER_LOOKUP)));
      if (!keeps_band(test, band, group_at(test->candidates, g))) test->refuted[g] = true;
    }
  }
  return DIMSAT_OK;
}

static Status test_all(Arena *scratch, KeepingTest *test, Arena *arena, Group *kept) {
  test->refuted = NEW(scratch, atomic_bool, test->candidates->count);
  if (!test->refuted) return DIMSAT_NO_MEMORY;
  TRY(workers_new(scratch, &test->workers));
  size_t rows = test->cls->hypotheses.count;
  size_t batches = (rows + ROWS_PER_KEEPING_BATCH - 1) / ROWS_PER_KEEPING_BATCH;
  TRY(pool_each(scratch->run, batches, test_batch, test));
  for (size_t g = 0; g < test->candidates->count; g++)
    if (!test->refuted[g]) TRY(group_add(arena, kept, group_at(test->candidates, g)));
  return DIMSAT_OK;
}

Status permutations_keeping(Arena *arena, const Class *cls, const RowSet *hypotheses,
                            const Group *candidates, Group *kept) {
  KeepingTest test = {.cls = cls, .hypotheses = hypotheses, .candidates = candidates};
  Arena scratch = arena_open(arena->run);
  Status status = test_all(&scratch, &test, arena, kept);
  arena_close(&scratch);
  return status;
}
