#include "measures/consistency/blocked.h"

#include "search/certifier.h"

enum { SHELVES = 32, FIRST_SHELF = 64, NEAREST = 128, SLICE = 512 };
/* Of one orbit, and of all orbits together. */
enum { ORBIT_WORDS = 1 << 12, MOST_ORBIT_WORDS = 1 << 23 };

/* Each shelf holds twice the one before and never moves, so reading takes no lock. */
struct Blocked {
  Arena arena;
  pthread_mutex_t lock;
  ColumnMajor targets, shelves[SHELVES];
  size_t words;
  atomic_size_t count;
};

typedef struct {
  ColumnMajor rows;
  size_t read; /* how many of all that are blocked it has seen */

} List;

struct Watch {
  Walker *walker;
  Blocked *blocked;
  VECTOR(List) lists; /* by slot */
  ColumnMajor nearest;
  Certifier *certifier;
  Sample certificate;
  Word *nothing, *impossible, *lacking, *seen[2]; /* each of twice the words */
};

static void close_blocked(void *blocked) { arena_close(&((Blocked *)blocked)->arena); }

Status blocked_new(Arena *arena, const Class *cls, Blocked **out) {
  Blocked *blocked = *out = NEW(arena, Blocked, 1);
  if (!blocked) return DIMSAT_NO_MEMORY;
  *blocked = (Blocked){
      .arena = arena_open(arena->run), .lock = PTHREAD_MUTEX_INITIALIZER, .words = 2 * cls->words};
  TRY(column_major_from_rows(arena, &cls->targets, &blocked->targets));
  return arena_defer(arena, close_blocked, blocked);
}

static ColumnMajor *shelf_of(Blocked *blocked, size_t index, size_t *place, size_t *size) {
  ColumnMajor *shelf = blocked->shelves;
  for (*size = FIRST_SHELF; index >= *size; *size *= 2, shelf++) index -= *size;
  *place = index;
  return shelf;
}

static Status shelve(Blocked *blocked, const Rows *rows) {
  size_t count = blocked->count, place, size;
  for (size_t i = 0; i < rows->count; i++) {
    ColumnMajor *shelf = shelf_of(blocked, count++, &place, &size);
    if (!shelf->bits) {
      shelf->words = blocked->words;
      TRY(column_major_reserve(&blocked->arena, shelf, size));
    }
    for (size_t w = 0; w < blocked->words; w++)
      *column_major_at(shelf, place, w) = rows_at(rows, i)[w];
  }
  blocked->count = count;
  return DIMSAT_OK;
}

Status watch_new(Walker *walker, Blocked *blocked, Watch **out) {
  Arena *arena = &walker->arena;
  size_t words = blocked->words, points = walker->quest->cls->points;
  Watch *watch = *out = NEW(arena, Watch, 1);
  Word *bits = NEW(arena, Word, 5 * words);
  if (!watch || !bits) return DIMSAT_NO_MEMORY;
  *watch = (Watch){.walker = walker,
                   .blocked = blocked,
                   .nearest = {.words = words},
                   .nothing = bits,
                   .impossible = bits + words,
                   .lacking = bits + 2 * words,
                   .seen = {bits + 3 * words, bits + 4 * words}};
  TRY(sample_new(arena, points, &watch->certificate));
  return certifier_new(arena, &blocked->targets, points, &watch->certifier);
}

static void describe_sample(Watch *watch, Open open) {
  Sample sample = watch->walker->sample;
  size_t words = watch->walker->words;
  for (size_t w = 0; w < words; w++)
    for (size_t label = 0; label < 2; label++) {
      Word has = label ? sample.labels[w] : sample.support[w] & ~sample.labels[w];
      watch->lacking[label * words + w] = ~has;
      watch->impossible[label * words + w] = ~(has | open.with[label][w]);
    }
}

static RowFilter sieve_for(const Watch *watch, const Word *examples, size_t most) {
  return (RowFilter){
      watch->blocked->words, NO_EXAMPLE, {watch->nothing, examples}, 0, most, {0}, NONE};
}

static Status update_list(Watch *watch, const Level *level, bool first) {
  Walker *walker = watch->walker;
  while (watch->lists.count <= level->slot)
    TRY(PUSH(&walker->arena, watch->lists, (List){.rows = {.words = watch->blocked->words}}));
  List *list = &watch->lists.at[level->slot];
  if (first && !walker->depth) list->rows.count = list->read = 0;
  const List *source = first && walker->depth ? &watch->lists.at[level[-1].slot] : list;
  size_t count = source->rows.count;
  list->read = source->read;
  list->rows.count = 0;
  TRY(column_major_reserve(&walker->arena, &list->rows, count));
  RowFilter possible = sieve_for(watch, watch->impossible, 0);
  walker_filter(walker, &possible, &source->rows, 0, count, &list->rows);
  for (size_t blocked = watch->blocked->count, place, size; list->read < blocked;
       list->read += count) {
    const ColumnMajor *shelf = shelf_of(watch->blocked, list->read, &place, &size);
    count = MIN(MIN(size - place, blocked - list->read), 16 * SLICE);
    TRY(column_major_reserve(&walker->arena, &list->rows, count));
    walker_filter(walker, &possible, shelf, place, place + count, &list->rows);
  }
  return DIMSAT_OK;
}

Status watch_close(Watch *watch, const Level *level, bool first, bool *alive) {
  size_t words = watch->walker->words;
  describe_sample(watch, level->open);
  TRY(update_list(watch, level, first));
  List *list = &watch->lists.at[level->slot];
  RowFilter lacks = sieve_for(watch, watch->lacking, 1);
  lacks.seen[0] = watch->seen[0], lacks.seen[1] = watch->seen[1];
  for (size_t w = 0; w < 2 * words; w++) watch->seen[1][w] = 0;
  walker_filter(watch->walker, &lacks, &list->rows, 0, list->rows.count, NULL);
  *alive = lacks.fewest;
  for (size_t label = 0; label < 2; label++)
    for (size_t w = 0; w < words; w++)
      level->open.with[label][w] &= ~watch->seen[1][label * words + w];
  return DIMSAT_OK;
}

Status watch_nearest(Watch *watch, const Level *level, const ColumnMajor **nearest) {
  const List *list = &watch->lists.at[level->slot];
  ColumnMajor *out = &watch->nearest;
  out->count = 0;
  TRY(column_major_reserve(&watch->walker->arena, out, NEAREST + SLICE));
  RowFilter near = sieve_for(watch, watch->lacking, NONE);
  walker_filter(watch->walker, &near, &list->rows, 0, list->rows.count, NULL);
  near.most = near.fewest + 1;
  for (size_t i = 0; i < list->rows.count && out->count < NEAREST; i += SLICE)
    walker_filter(watch->walker, &near, &list->rows, i, MIN(i + SLICE, list->rows.count), out);
  out->count = MIN(out->count, NEAREST);
  *nearest = out;
  return DIMSAT_OK;
}

static Status block_orbit(Arena *arena, Watch *watch) {
  Blocked *blocked = watch->blocked;
  const Group *group = watch->walker->quest->group;
  size_t words = watch->walker->words;
  size_t limit = blocked->count * words < MOST_ORBIT_WORDS ? ORBIT_WORDS / words : 0;
  RowSet orbit = rowset_empty(blocked->words * WORD_BITS);
  Word *image = watch->seen[0];
  for (size_t w = 0; w < words; w++) {
    image[w] = watch->certificate.support[w] & ~watch->certificate.labels[w];
    image[words + w] = watch->certificate.labels[w];
  }
  TRY(rowset_add(arena, &orbit, image, NULL));
  for (size_t i = 0; i < orbit.rows.count; i++)
    for (size_t g = 0; g < group->count && orbit.rows.count < limit; g++) {
      bits_clear(image, 2 * words);
      for (size_t label = 0; label < 2; label++)
        for (size_t w = 0; w < words; w++)
          for (Word rest = rows_at(&orbit.rows, i)[label * words + w]; rest; rest &= rest - 1) {
            Example moved = group_at(group, g)[example_of(w * WORD_BITS + word_first(rest), label)];
            bit_set(image + example_label(moved) * words, example_point(moved));
          }
      TRY(rowset_add(arena, &orbit, image, NULL));
      watch->walker->work += 32 * words;
    }
  pthread_mutex_lock(&blocked->lock);
  Status status = shelve(blocked, &orbit.rows);
  pthread_mutex_unlock(&blocked->lock);
  return status;
}

Status watch_refute(Watch *watch) {
  Walker *walker = watch->walker;
  Quest *quest = walker->quest;
  TRY(certifier_find(watch->certifier, walker->sample, quest_best(quest), watch->certificate,
                     &walker->work));
  TRY(quest_offer(quest, walker->sample, watch->certificate));
  if (quest->rules_off & RULE_BLOCKING) return DIMSAT_OK;
  Arena scratch = arena_open(walker->arena.run);
  Status status = block_orbit(&scratch, watch);
  arena_close(&scratch);
  return status;
}
