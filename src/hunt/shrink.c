/* Each smaller class is examined before it takes the place of the last, and no label is flipped, so
 * nothing is assumed of the measures. Long stretches of points or rows are tried first, so that a
 * large class shrinks in few steps. */
#include "hunt/shrink.h"

#include "class/orbit.h"
#include "hunt/examiner.h"

typedef struct {
  size_t first, end;
} DroppedStretch;

static bool is_dropped(DroppedStretch stretch, size_t index) {
  return index >= stretch.first && index < stretch.end;
}

/* Makes the counterexample without a stretch. It has no targets if that leaves no smaller class. */
typedef Status DropStretch(Arena *scratch, const Hunt *hunt, DroppedStretch stretch,
                           Candidate *out);

static Status without_points(Arena *scratch, const Hunt *hunt, DroppedStretch stretch,
                             Candidate *out) {
  Class cls = candidate_class(&hunt->outcome.counterexample);
  Word *subdomain = NEW(scratch, Word, cls.words);
  if (!subdomain) return DIMSAT_NO_MEMORY;
  for (size_t x = 0; x < cls.points; x++) bit_put(subdomain, x, !is_dropped(stretch, x));
  *out = (Candidate){0};
  if (!bits_any(subdomain, cls.words)) return DIMSAT_OK;
  Class *restriction;
  TRY(class_restrict(scratch->run, &cls, subdomain, &restriction));
  TRY(class_own(scratch, restriction));
  *out = (Candidate){.rows = restriction->hypotheses, .targets = restriction->targets.count};
  return DIMSAT_OK;
}

/* An orbit goes with its first row. */
static Status without_rows(Arena *scratch, const Hunt *hunt, DroppedStretch stretch,
                           Candidate *out) {
  const Candidate *whole = &hunt->outcome.counterexample;
  const Rows *rows = &whole->rows;
  bool invariant = hunt_is_invariant(&hunt->problem);
  Group group = invariant ? hunt->problem.invariance : group_trivial(rows->width);
  size_t *first_of_orbit = NEW(scratch, size_t, rows->count);
  if (!first_of_orbit) return DIMSAT_NO_MEMORY;
  TRY(group_row_orbits(scratch->run, &group, rows, first_of_orbit));
  *out = (Candidate){.rows = rows_empty(rows->width)};
  for (size_t i = 0; i < rows->count; i++) {
    if (is_dropped(stretch, first_of_orbit[i])) continue;
    TRY(rows_push(scratch, &out->rows, rows_at(rows, i)));
    out->targets += i < whole->targets;
  }
  if (out->rows.count == rows->count) out->targets = 0;
  return DIMSAT_OK;
}

typedef struct {
  Hunt *hunt;
  Examiner *examiner;
  size_t successes;
} Shrinker;

/* A class on which the claim is undefined is no counterexample, and here no error either. */
static Status try_without(Arena *scratch, Shrinker *shrinker, DropStretch *drop,
                          DroppedStretch stretch) {
  Candidate smaller;
  TRY(run_poll(scratch->run));
  TRY(drop(scratch, shrinker->hunt, stretch, &smaller));
  if (!smaller.targets) return DIMSAT_OK;
  DimsatVerdict verdict;
  Status status = examine(shrinker->examiner, smaller, &verdict, NULL);
  if (stopped_early(status) || status == DIMSAT_BUG) return status;
  if (status || verdict != DIMSAT_VERDICT_FALSE) return DIMSAT_OK;
  shrinker->successes++;
  return hunt_keep(shrinker->hunt, smaller);
}

/* `size` is the counterexample's count of points or rows, which falls as stretches go. */
static Status drop_stretches(Shrinker *shrinker, DropStretch *drop, const size_t *size) {
  for (size_t length = *size / 2; length > 0; length /= 2) {
    size_t first = 0;
    while (first < *size) {
      size_t successes = shrinker->successes;
      DroppedStretch stretch = {.first = first, .end = first + length};
      Arena scratch = arena_open(&shrinker->examiner->run);
      Status status = try_without(&scratch, shrinker, drop, stretch);
      arena_close(&scratch);
      TRY(status);
      if (shrinker->successes == successes) first = stretch.end;
    }
  }
  return DIMSAT_OK;
}

Status hunt_shrink(Hunt *hunt, Run *run) {
  assert(hunt_has_found(hunt));
  const Rows *rows = &hunt->outcome.counterexample.rows;
  Shrinker shrinker = {.hunt = hunt};
  TRY(examiner_new(hunt->arena, run, hunt->problem.claim, &shrinker.examiner));
  run_state(hunt->arena->run, "shrinking a counterexample");
  do {
    shrinker.successes = 0;
    if (!hunt_is_invariant(&hunt->problem))
      TRY(drop_stretches(&shrinker, without_points, &rows->width));
    TRY(drop_stretches(&shrinker, without_rows, &rows->count));
  } while (shrinker.successes);
  return DIMSAT_OK;
}
