/* Makes a counterexample small: no single point can go, and no single concept (or orbit of them,
 * under an invariance). Each smaller class is examined before it takes the place of the last. */
#include "hunt/hunt.h"

/* Keeps the candidate if it is a counterexample. One on which the claim is undefined is not. */
static Status offer(Hunt *hunt, Examiner *examiner, Candidate candidate, bool *kept) {
  Verdict verdict = VERDICT_UNDECIDED;
  Status status = candidate.targets ? examine(examiner, candidate, &verdict, NULL) : DIMSAT_OK;
  *kept = !status && verdict == VERDICT_FALSE;
  if (stopped_early(status) || status == DIMSAT_BUG) return status;
  return *kept ? hunt_keep(hunt, candidate) : DIMSAT_OK;
}

/* These try the class without the `count` points or rows from `first` on. */
typedef Status Attempt(Arena *arena, Hunt *hunt, Examiner *examiner, size_t first, size_t count,
                       bool *kept);

static Status drop_points(Arena *arena, Hunt *hunt, Examiner *examiner, size_t first, size_t count,
                          bool *kept) {
  Class cls = class_view(&hunt->found.rows, hunt->found.targets, false), *part;
  Word *subdomain = NEW(arena, Word, cls.words);
  if (!subdomain) return DIMSAT_NO_MEMORY;
  for (size_t x = 0; x < cls.points; x++) bit_put(subdomain, x, x < first || x >= first + count);
  if (!bits_any(subdomain, cls.words)) return DIMSAT_OK;
  TRY(class_restrict(arena->run, &cls, subdomain, &part));
  TRY(class_own(arena, part));
  return offer(hunt, examiner, (Candidate){part->hypotheses, part->targets.count}, kept);
}

static Status drop_rows(Arena *arena, Hunt *hunt, Examiner *examiner, size_t first, size_t count,
                        bool *kept) {
  const Rows *rows = &hunt->found.rows;
  Group group = hunt->invariance.count ? hunt->invariance : group_trivial(rows->width);
  size_t *orbit = NEW(arena, size_t, rows->count);
  if (!orbit) return DIMSAT_NO_MEMORY;
  TRY(group_row_orbits(arena->run, &group, rows, orbit));
  Candidate rest = {rows_empty(rows->width), 0};
  for (size_t i = 0; i < rows->count; i++) {
    if (orbit[i] >= first && orbit[i] < first + count) continue;
    TRY(rows_push(arena, &rest.rows, rows_at(rows, i)));
    rest.targets += i < hunt->found.targets;
  }
  return rest.rows.count < rows->count ? offer(hunt, examiner, rest, kept) : DIMSAT_OK;
}

/* Tries long stretches first, so that a large class shrinks in few steps. `size` follows the
 * counterexample as it changes. */
static Status drop_all(Hunt *hunt, Examiner *examiner, Attempt *attempt, const size_t *size,
                       bool *shrunk) {
  for (size_t count = *size / 2; count; count /= 2)
    for (size_t first = 0; first < *size;) {
      bool kept = false;
      Arena arena = arena_open(&examiner->run);
      Status status = run_poll(arena.run);
      if (!status) status = attempt(&arena, hunt, examiner, first, count, &kept);
      arena_close(&arena);
      TRY(status);
      *shrunk |= kept;
      if (!kept) first += count;
    }
  return DIMSAT_OK;
}

Status hunt_shrink(Hunt *hunt, Run *run) {
  Examiner *examiner;
  TRY(examiners_new(hunt, run, 1, run->settings.threads, &examiner));
  run_state(hunt->arena->run, "shrinking a counterexample");
  for (bool shrunk = true; shrunk;) {
    shrunk = false;
    if (!hunt->invariance.count)
      TRY(drop_all(hunt, examiner, drop_points, &hunt->found.rows.width, &shrunk));
    TRY(drop_all(hunt, examiner, drop_rows, &hunt->found.rows.count, &shrunk));
  }
  return DIMSAT_OK;
}
