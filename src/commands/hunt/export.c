/* The formula of a hunt, as a file for another solver. */
#include "commands/hunt/request.h"
#include "hunt/boxes.h"
#include "sat/dimacs.h"

static Status write_formula(void *unknown, Cnf *cnf) {
  const Literal *members;
  return encode_unknown_class(cnf, unknown, &members);
}

static bool has_clauses(const Measure *measure) { return measure->unknown_class != NULL; }

static Status refuse_claim(Arena *arena) {
  MeasureList encoded = measures_where(has_clauses);
  const char *names = measure_list_text(arena, &encoded);
  if (!names) return DIMSAT_NO_MEMORY;
  return run_fail(arena->run, DIMSAT_INVALID,
                  "there is no formula for this hunt: it takes a claim that comes down to a few "
                  "bounds on targets, %s, and at most %d points (fewer for some bounds)",
                  names, UNKNOWN_MAX_POINTS);
}

static Status export_hunt(Arena *arena, const DimsatHunt *hunt, FILE *stream) {
  HuntRequest request;
  const UnknownClass *found;
  TRY(hunt_request_parse(arena, hunt, &request));
  TRY(boxes_of_counterexamples(arena, &request.problem, hunt->points, &found));
  if (!found) return refuse_claim(arena);
  const char *header = arena_print(
      arena,
      "Is there a class on %zu points, invariant under %s, on which this is false?\n"
      "%s\n"
      "Variable i says that the i-th orbit of rows is in the class. Orbits go by their least row,\n"
      "read as a binary number whose lowest bit is the first point.",
      hunt->points, request.invariance ? request.invariance : "the identity",
      request.problem.claim->text);
  if (!header) return DIMSAT_NO_MEMORY;
  UnknownClass unknown = *found;
  Export export = {.write = write_formula, .context = &unknown, .header = header};
  return dimacs_write(arena->run, &export, stream);
}

Status dimsat_hunt_cnf(Run *run, const DimsatHunt *hunt, FILE *stream) {
  REQUIRE(run, hunt && stream);
  Arena arena = arena_open(run);
  Status status = export_hunt(&arena, hunt, stream);
  arena_close(&arena);
  return status;
}
