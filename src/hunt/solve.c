/* Hunting with the class as the unknown of a formula, and exporting that formula. */
#include "hunt/hunt.h"

#include "sat/dimacs.h"

enum { BRIEF_CONFLICTS = 50000, NO_LIMIT = -1, BRIEF_WALKS = 128 };

static Status solve(Hunt *hunt, Arena *arena, size_t points, int conflicts, Solved *solved) {
  UnknownClass unknown;
  Solver *solver;
  const Literal *members;
  run_state(arena->run, "solving for a class on %zu points", points);
  TRY(hunt_boxes(hunt, points, &unknown));
  if (!unknown.points) return run_fail(arena->run, DIMSAT_NO_MEMORY, "the formula is too large");
  *solved = SOLVED_UNSAT;
  if (!unknown.box_count) return DIMSAT_OK;
  TRY(solver_new(arena, &solver));
  solver_option(solver, "phase", 0); /* such classes are sparse, so try rows out before in */
  TRY(encode_unknown_class(solver_cnf(solver), &unknown, &members));
  solver_limit_conflicts(solver, conflicts);
  TRY(solver_solve(solver, solved));
  if (*solved != SOLVED_SAT) return DIMSAT_OK;
  Candidate candidate = {rows_empty(points), 0};
  for (Word row = 0; row < word_bit(points); row++)
    if (model_holds(solver_model(solver), members[row]))
      TRY(rows_push(arena, &candidate.rows, &row));
  candidate.targets = candidate.rows.count;
  Examiner *examiner;
  Verdict verdict;
  TRY(examiners_new(hunt, arena->run, 1, arena->run->settings.threads, &examiner));
  TRY(examine(examiner, candidate, &verdict, NULL));
  hunt_count(hunt, examiner, 1);
  if (verdict == VERDICT_TRUE)
    return run_fail(arena->run, DIMSAT_BUG, "internal error: the solver's class failed its check");
  return verdict ? hunt_keep(hunt, candidate) : DIMSAT_OK;
}

static bool counts_points(const Claim *claim) {
  for (size_t i = 0; i < claim->variable_count; i++)
    if (claim->variables[i].kind == VARIABLE_POINTS) return true;
  return false;
}

/* Where the solver is slow, local search often is not. */
static Status walk_first(Hunt *hunt) {
  size_t points = hunt->asked.points;
  UnknownClass unknown;
  TRY(hunt_boxes(hunt, points, &unknown));
  if (points <= CENSUS_POINTS || !unknown_class_needs_plan(&unknown)) return DIMSAT_OK;
  return hunt_locally(hunt, hunt->arena->run, BRIEF_WALKS);
}

/* Fewer points give a smaller counterexample sooner, so they come first. But a constant point
 * changes none of the formula's quantities, so the last formula covers them all, unless the claim
 * counts the points. They therefore get only a brief try, until one of them needs more. */
Status hunt_by_sat(Hunt *hunt, size_t cleared) {
  Run *run = hunt->arena->run;
  size_t most = hunt->asked.points;
  TRY(walk_first(hunt));
  if (hunt->found.targets) return DIMSAT_OK;
  for (size_t points = hunt->asked.invariant_count ? most : cleared + 1;; points++) {
    bool brief = points < most && !counts_points(hunt->claim);
    Solved solved = SOLVED_UNKNOWN;
    Arena arena = arena_open(run);
    Status status = solve(hunt, &arena, points, brief ? BRIEF_CONFLICTS : NO_LIMIT, &solved);
    arena_close(&arena);
    if (stopped_early(status) && cleared && !hunt->ties)
      return run_fail(run, status, "%s; there is no counterexample on up to %zu points",
                      dimsat_message(run), cleared);
    if (status || hunt->found.targets || points == most) return status;
    if (solved == SOLVED_UNSAT)
      cleared = points;
    else if (brief)
      points = most - 1;
  }
}

static Status write_formula(void *unknown, Cnf *cnf) {
  const Literal *members;
  return encode_unknown_class(cnf, unknown, &members);
}

static Status export(Arena *arena, const DimsatHunt *asked, FILE *stream) {
  Hunt hunt;
  UnknownClass unknown;
  TRY(hunt_open(arena, asked, &hunt));
  TRY(hunt_boxes(&hunt, asked->points, &unknown));
  if (!unknown.points)
    return run_fail(arena->run, DIMSAT_INVALID,
                    "there is no formula for this hunt: it takes a claim that comes down to a few "
                    "bounds on vc, td_min, rtd and targets, and at most %d points (9 with an upper "
                    "bound on rtd)",
                    UNKNOWN_MAX_POINTS);
  const char *maps = asked->invariant_count ? hunt_invariance_text(&hunt) : "the identity";
  const char *header =
      maps ? arena_print(arena,
                         "Is there a class on %zu points, invariant under %s, on which this is "
                         "false?\n%s\nVariable i says that the i-th orbit of rows is in the class. "
                         "Orbits go by their least row,\nread as a binary number whose lowest bit "
                         "is the first point.",
                         asked->points, maps, hunt.claim->text)
           : NULL;
  if (!header) return DIMSAT_NO_MEMORY;
  return dimacs_write(
      arena->run, &(Export){.write = write_formula, .context = &unknown, .header = header}, stream);
}

Status dimsat_hunt_cnf(Run *run, const DimsatHunt *asked, FILE *stream) {
  Arena arena = arena_open(run);
  Status status = export(&arena, asked, stream);
  arena_close(&arena);
  return status;
}
