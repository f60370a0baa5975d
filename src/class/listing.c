#include "class/listing.h"

#include <math.h>

enum { SAMPLE_BITS = 6, BATCH = 64, POLL_EFFORT = 1 << 14 };

bool listing_is_complete(const Listing *listing) {
  size_t points = listing->set.rows.width;
  return points < WORD_BITS && listing_count(listing) == word_bit(points);
}

static Status spend(Listing *listing, size_t words) {
  listing->effort += words;
  if (listing->effort < POLL_EFFORT) return DIMSAT_OK;
  listing->effort = 0;
  return run_poll(listing->arena->run);
}

/* The bookkeeping for a row that has just come, for the first time or again. */
INLINE Status record(Listing *listing, size_t index) {
  const Rows *rows = &listing->set.rows;
  if ((uint64_t)rows->count * rows->width > MAX_LABELS)
    return class_check_limits(listing->arena->run, (double)rows->width, (double)rows->count);
  if (listing->sized && index == listing->sizes.count)
    TRY(PUSH(listing->arena, listing->sizes, listing->size));
  else if (listing->sized && listing->size < listing->sizes.at[index])
    listing->sizes.at[index] = listing->size;
  return spend(listing, rows->words);
}

Status listing_add(Listing *listing, const Word *row, size_t *index) {
  size_t at;
  TRY(rowset_add(listing->arena, &listing->set, row, &at));
  if (index) *index = at;
  return record(listing, at);
}

Status listing_push(Listing *listing, const Word *row) {
  if (listing->set.slots) listing_drop_index(listing);
  TRY(rows_push(listing->arena, &listing->set.rows, row));
  return record(listing, listing_count(listing) - 1);
}

Status listing_queue(Listing *listing, const Word *row) {
  const RowSet *set = &listing->set;
  if (listing->trial.running && bits_hash(row, set->rows.words) >> (WORD_BITS - SAMPLE_BITS))
    return spend(listing, set->rows.words);
  TRY(rows_push(listing->arena, &listing->waiting, row));
  return listing->waiting.count < BATCH ? DIMSAT_OK : listing_flush(listing);
}

/* The margin of ten standard deviations keeps chance from refusing a class within the limit. */
static Status judge_trial(const Listing *listing) {
  double sampled = (double)(listing_count(listing) - listing->trial.earlier);
  double least =
      (double)listing->trial.earlier + (sampled - 10 * sqrt(sampled)) * (1 << SAMPLE_BITS);
  return class_check_limits(listing->arena->run, (double)listing->set.rows.width, least);
}

Status listing_flush(Listing *listing) {
  size_t known[BATCH];
  rowset_find_many(&listing->set, listing->waiting.bits, listing->waiting.count, known);
  for (size_t i = 0; i < listing->waiting.count; i++)
    TRY(known[i] != NONE ? record(listing, known[i])
                         : listing_add(listing, rows_at(&listing->waiting, i), NULL));
  listing->waiting.count = 0;
  return listing->trial.running ? judge_trial(listing) : DIMSAT_OK;
}

Status listing_next_size(Listing *listing) {
  TRY(listing_flush(listing));
  listing->size++;
  Trial *trial = &listing->trial;
  if (trial->running) return DIMSAT_OK;
  double count = (double)listing_count(listing), growth = count / (double)MAX(trial->earlier, 1);
  trial->earlier = listing_count(listing);
  trial->running = trial->from_size && listing->size >= trial->from_size &&
                   2 * growth * count * (double)listing->set.rows.width > (double)MAX_LABELS;
  if (trial->running) trial->from_size = listing->size;
  return DIMSAT_OK;
}

bool listing_must_repeat(Listing *listing) {
  if (!listing->trial.running) return false;
  listing->trial = (Trial){.from_size = listing->trial.from_size + 1};
  listing->set.rows.count = listing->sizes.count = listing->size = 0;
  listing_drop_index(listing);
  return true;
}

Status listing_set_name(Listing *listing, size_t index, const char *name) {
  while (listing->names.count <= index) TRY(PUSH(listing->arena, listing->names, NULL));
  if (!listing->names.at[index]) listing->names.at[index] = name;
  return DIMSAT_OK;
}

void listing_drop_index(Listing *listing) {
  arena_release(listing->arena, listing->set.slots);
  listing->set.slots = NULL;
  listing->set.slot_count = 0;
}

typedef struct {
  Arena arena;
  Listing *listing;
  const Group *group;
  Word *image;
  VECTOR(bool) seen; /* by row */
  VECTOR(size_t) orbit;
} Closure;

static Status visit(Closure *closure, size_t index) {
  while (closure->seen.count <= index) TRY(PUSH(&closure->arena, closure->seen, false));
  if (closure->seen.at[index]) return DIMSAT_OK;
  closure->seen.at[index] = true;
  return PUSH(&closure->arena, closure->orbit, index);
}

static Status close_orbit(Closure *closure, size_t start) {
  Listing *listing = closure->listing;
  size_t points = listing->set.rows.width;
  closure->orbit.count = 0;
  TRY(visit(closure, start));
  listing->size = UINT32_MAX;
  for (size_t i = 0; i < closure->orbit.count; i++) {
    size_t member = closure->orbit.at[i], index;
    if (listing->sized) listing->size = MIN(listing->size, listing->sizes.at[member]);
    for (size_t g = 0; g < closure->group->count; g++) {
      permute_row(group_at(closure->group, g), listing_row(listing, member), points,
                  closure->image);
      TRY(spend(listing, points));
      TRY(listing_add(listing, closure->image, &index));
      TRY(visit(closure, index));
    }
  }
  for (size_t i = 0; listing->sized && i < closure->orbit.count; i++)
    listing->sizes.at[closure->orbit.at[i]] = listing->size;
  return DIMSAT_OK;
}

Status listing_close(Listing *listing, const Group *group, size_t first) {
  if (!group->count) return DIMSAT_OK;
  Closure closure = {.arena = arena_open(listing->arena->run), .listing = listing, .group = group};
  closure.image = NEW(&closure.arena, Word, listing->set.rows.words);
  Status status = closure.image ? DIMSAT_OK : DIMSAT_NO_MEMORY;
  for (size_t i = first, end = listing_count(listing); !status && i < end; i++)
    status = close_orbit(&closure, i);
  arena_close(&closure.arena);
  return status;
}
