/* Examines numbered classes on all threads. What counts is the first of them, in order, on which
 * the claim is false or undefined, so the result does not depend on the threads. */
#include "hunt/hunt.h"

#include "base/pool.h"
#include <math.h>

enum { CHUNK = 32, ORBIT_POINTS = 12, MAX_ROWS = 1 << ORBIT_POINTS, MOST_INVARIANT = 1 << 24 };

typedef struct Listing Listing;
struct Listing {
  size_t points, count;
  /* Writes the rows of a class. `out` starts empty, with room for every row. */
  void (*fill)(const Listing *listing, size_t number, Candidate *out);
  SmallClasses small;
  size_t *orbit; /* by row, from 0 */
  size_t orbits, radix;
};

typedef struct {
  const Listing *listing;
  Examiner *examiners;
  size_t first, stride, count; /* this shard's numbers are first + i * stride, for i below count */
  atomic_size_t event;         /* the least i at which the claim was false or undefined */
  atomic_bool undefined;
} Pass;

static Candidate candidate_at(const Pass *pass, size_t i, Word rows[MAX_ROWS]) {
  Candidate candidate = {rows_empty(pass->listing->points), 0};
  candidate.rows.bits = rows;
  pass->listing->fill(pass->listing, pass->first + i * pass->stride, &candidate);
  return candidate;
}

static Status examine_chunk(void *context, unsigned worker, size_t chunk) {
  Pass *pass = context;
  Examiner *examiner = &pass->examiners[worker];
  Word rows[MAX_ROWS];
  for (size_t i = chunk * CHUNK; i < MIN((chunk + 1) * CHUNK, pass->count) && i < pass->event;
       i++) {
    Verdict verdict;
    Status status = examine(examiner, candidate_at(pass, i, rows), &verdict, NULL);
    if (stopped_early(status)) return status;
    if (status) pass->undefined = true;
    if (!status && verdict != VERDICT_FALSE) continue;
    size_t event = pass->event;
    while (i < event && !atomic_compare_exchange_weak(&pass->event, &event, i)) continue;
  }
  if (!worker && chunk % 256 == 0)
    run_state(examiner->run.parent, "class %zu of %zu on %zu points", chunk * CHUNK, pass->count,
              pass->listing->points);
  return DIMSAT_OK;
}

static Status examine_listing(Hunt *hunt, const Listing *listing) {
  Run *run = hunt->arena->run;
  size_t stride = MAX(hunt->asked.shard.count, 1);
  Pass pass = {.listing = listing, .stride = stride, .event = NONE};
  pass.first = (hunt->asked.shard.index + stride - hunt->rank % stride) % stride;
  pass.count = (listing->count + stride - 1 - pass.first) / stride;
  TRY(examiners_new(hunt, run, run->settings.threads, 1, &pass.examiners));
  Status status = pool_each(run, (pass.count + CHUNK - 1) / CHUNK, examine_chunk, &pass);
  size_t before = hunt->classes;
  hunt_count(hunt, pass.examiners, run->settings.threads);
  hunt->rank += pass.event == NONE ? listing->count : pass.first + pass.event * stride + 1;
  if (pass.event == NONE) return status;
  if (!status) hunt->classes = before + pass.event + 1;
  Word rows[MAX_ROWS];
  Candidate candidate = candidate_at(&pass, pass.event, rows);
  /* Again, since the message may be another thread's, and the fault another class's. */
  Verdict verdict = VERDICT_FALSE;
  if (pass.undefined) TRY(examine(pass.examiners, candidate, &verdict, NULL));
  if (verdict != VERDICT_FALSE)
    return run_fail(run, DIMSAT_BUG, "internal error: a class gave two different verdicts");
  TRY(hunt_keep(hunt, candidate));
  return status;
}

static void fill_small(const Listing *listing, size_t number, Candidate *out) {
  *out = small_class_rows(listing->small.at[number], listing->points, out->rows.bits);
}

Status hunt_small_classes(Hunt *hunt, size_t points) {
  Listing listing = {.fill = fill_small};
  while (!hunt->found.targets && listing.points++ < points) {
    TRY(census_list(hunt->arena, listing.points, hunt->asked.pairs, &listing.small));
    listing.count = listing.small.count;
    TRY(examine_listing(hunt, &listing));
  }
  return DIMSAT_OK;
}

/* An invariant class is a union of orbits. Each orbit is left out, or in C, or with pairs in H
 * alone. The classes are grouped by their last orbit in C, so that none is without targets. */
static void fill_invariant(const Listing *listing, size_t number, Candidate *out) {
  enum { OUT, IN_H, IN_C };
  size_t radix = listing->radix, last = 0, group = 1;
  for (size_t orbit = 1; orbit < listing->orbits; orbit++) group *= radix - 1;
  for (; number >= group; last++) number -= group, group = group / (radix - 1) * radix;
  unsigned char places[WORD_BITS];
  for (size_t orbit = 0; orbit < listing->orbits; orbit++) {
    size_t choices = orbit < last ? radix : orbit > last ? radix - 1 : 1, digit = number % choices;
    places[orbit] = orbit == last || digit == radix - 1 ? IN_C : digit ? IN_H : OUT;
    number /= choices;
  }
  for (int place = IN_C; place > OUT; place--) {
    for (Word row = 0; row < word_bit(listing->points); row++)
      if (places[listing->orbit[row]] == place) out->rows.bits[out->rows.count++] = row;
    if (place == IN_C) out->targets = out->rows.count;
  }
}

/* Leaves the count at 0 if there are too many. */
static Status list_invariant(Hunt *hunt, Listing *listing) {
  size_t points = hunt->asked.points;
  *listing =
      (Listing){.points = points, .fill = fill_invariant, .radix = hunt->asked.pairs ? 3 : 2};
  if (points > ORBIT_POINTS) return DIMSAT_OK;
  Rows all;
  TRY(rows_new(hunt->arena, points, word_bit(points), &all));
  size_t *orbit = listing->orbit = NEW(hunt->arena, size_t, all.count);
  if (!orbit) return DIMSAT_NO_MEMORY;
  for (Word row = 0; row < all.count; row++) all.bits[row] = row;
  TRY(group_row_orbits(hunt->arena->run, &hunt->invariance, &all, orbit));
  for (Word row = 0; row < all.count; row++)
    orbit[row] = orbit[row] == row ? listing->orbits++ : orbit[orbit[row]];
  double choices = pow((double)listing->radix, (double)listing->orbits);
  if (choices <= MOST_INVARIANT)
    listing->count = (size_t)(choices - pow((double)listing->radix - 1, (double)listing->orbits));
  return DIMSAT_OK;
}

Status count_invariant_classes(Hunt *hunt, size_t *count) {
  Listing listing;
  TRY(list_invariant(hunt, &listing));
  *count = listing.count;
  return DIMSAT_OK;
}

Status hunt_invariant_classes(Hunt *hunt) {
  Listing listing;
  TRY(list_invariant(hunt, &listing));
  return examine_listing(hunt, &listing);
}
