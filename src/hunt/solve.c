/* Hunting with the class as the unknown of a formula, and exporting that formula. */
#include "hunt/hunt.h"

#include "sat/dimacs.h"

static Status solve(Hunt *hunt, Arena *arena, const UnknownClass *unknown) {
  Solver *solver;
  const Literal *members;
  Solved solved;
  run_state(arena->run, "solving for a class on %zu points", unknown->points);
  TRY(solver_new(arena, &solver));
  solver_option(solver, "phase", 0); /* such classes are sparse, so try rows out before in */
  TRY(encode_unknown_class(solver_cnf(solver), unknown, &members));
  TRY(solver_solve(solver, &solved));
  if (solved != SOLVED_SAT) return DIMSAT_OK;
  Candidate candidate = {rows_empty(unknown->points), 0};
  for (Word row = 0; row < word_bit(unknown->points); row++)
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

Status hunt_by_sat(Hunt *hunt, const UnknownClass *unknown) {
  if (!unknown->box_count) return DIMSAT_OK;
  Arena arena = arena_open(hunt->arena->run);
  Status status = solve(hunt, &arena, unknown);
  arena_close(&arena);
  return status;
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
