/* The certificates lie on shelves, each of which holds twice as many as the one before. */
#include "measures/consistency/certificate_store.h"

#include "base/tuning/consistency.h"

enum { SHELVES = 32 }; /* hold far more than fits in memory */

struct CertificateStore {
  ColumnMajor targets;
  atomic_size_t count;
  pthread_mutex_t lock; /* for writing */
  Arena arena;          /* of the shelves, which any thread may add */
  ColumnMajor shelves[SHELVES];
};

typedef struct {
  size_t shelf, row;
  size_t shelf_size;
} ShelfPlace;

static ShelfPlace place_of(size_t index) {
  ShelfPlace place = {.row = index, .shelf_size = STORE_FIRST_SHELF};
  while (place.row >= place.shelf_size) {
    place.row -= place.shelf_size;
    place.shelf_size *= 2;
    place.shelf++;
  }
  ASSERT_HOT(place.shelf < SHELVES);
  return place;
}

static void close_shelves(void *context) {
  CertificateStore *store = context;
  arena_close(&store->arena);
}

Status certificate_store_new(Arena *arena, const Class *cls, CertificateStore **out) {
  CertificateStore *store = NEW(arena, CertificateStore, 1);
  if (!store) return DIMSAT_NO_MEMORY;
  *store = (CertificateStore){.lock = PTHREAD_MUTEX_INITIALIZER, .arena = arena_open(arena->run)};
  for (size_t i = 0; i < SHELVES; i++) store->shelves[i].words = 2 * cls->words;
  *out = store;
  TRY(column_major_from_rows(arena, &cls->targets, &store->targets));
  return arena_defer(arena, close_shelves, store);
}

const ColumnMajor *certificate_store_targets(const CertificateStore *store) {
  return &store->targets;
}

static Status shelve(CertificateStore *store, const Rows *certificates) {
  size_t count = store->count;
  for (size_t i = 0; i < certificates->count; i++) {
    ShelfPlace place = place_of(count + i);
    ColumnMajor *shelf = &store->shelves[place.shelf];
    if (!shelf->bits) TRY(column_major_reserve(&store->arena, shelf, place.shelf_size));
    for (size_t w = 0; w < shelf->words; w++)
      *column_major_at(shelf, place.row, w) = rows_at(certificates, i)[w];
  }
  store->count = count + certificates->count;
  return DIMSAT_OK;
}

Status certificate_store_add(CertificateStore *store, const Rows *certificates) {
  assert(certificates->words == 2 * store->targets.words);
  pthread_mutex_lock(&store->lock);
  Status status = shelve(store, certificates);
  pthread_mutex_unlock(&store->lock);
  return status;
}

size_t certificate_store_count(const CertificateStore *store) { return store->count; }

const ColumnMajor *certificate_store_read(const CertificateStore *store, size_t first, size_t most,
                                          RowSpan *span) {
  ASSERT_HOT(most > 0 && first + most <= store->count);
  ShelfPlace place = place_of(first);
  *span = (RowSpan){place.row, MIN(place.row + most, place.shelf_size)};
  return &store->shelves[place.shelf];
}
