/* Measures in dimsat.h: their bounds, proofs and formulas, by name. */
#include "class/automorphisms.h"
#include "measures/analysis.h"
#include "measures/cnf_series.h"
#include "measures/statement.h"
#include <inttypes.h>
#include <stdlib.h>

Status dimsat_analysis_new(Run *run, const Class *cls, Analysis **out) {
  CLEAR_OUTPUT(out);
  REQUIRE(run, cls && out);
  *out = malloc(sizeof **out);
  if (!*out) return run_no_memory(run);
  **out = analysis_open(run, cls);
  return DIMSAT_OK;
}

void dimsat_analysis_free(Analysis *analysis) {
  if (analysis) analysis_close(analysis);
  free(analysis);
}

Status dimsat_narrow(Analysis *analysis, const char *name, Goal goal, DimsatBounds *bounds) {
  if (!analysis) return DIMSAT_INVALID;
  REQUIRE(analysis->run, name && bounds && -1 <= goal.floor && goal.floor < goal.ceiling);
  const Measure *measure;
  TRY(measure_find(analysis->run, name, &measure));
  Status status = analysis_narrow(analysis, measure, goal);
  if (status && !stopped_early(status)) return status;
  const Result *result = analysis_result(analysis, measure);
  *bounds =
      (DimsatBounds){.lower = result->lower, .upper = result->upper, .exact = result_exact(result)};
  return status;
}

Status dimsat_measure(Analysis *analysis, const char *name, DimsatBounds *bounds) {
  return dimsat_narrow(analysis, name, GOAL_EXACT, bounds);
}

Status dimsat_steps(Analysis *analysis, const char *name, DimsatSteps *out) {
  if (!analysis) return DIMSAT_INVALID;
  REQUIRE(analysis->run, name && out);
  const Measure *measure;
  TRY(measure_find(analysis->run, name, &measure));
  const Result *result = analysis_result(analysis, measure);
  *out = (DimsatSteps){
      .engine = result_engine(result), .at = result->steps.at, .count = result->steps.count};
  return DIMSAT_OK;
}

/* The bound that the goal names may be far easier to prove than the best one known. */
static Statement statement_for_goal(const Result *result, Goal goal) {
  bool above = value_floor(result->lower) >= goal.ceiling;
  bool below = value_ceiling(result->upper) <= goal.floor;
  Statement statement = statement_of(result, !below, !above);
  if (below) statement.upper = (size_t)goal.floor;
  return statement;
}

Status dimsat_prove(Analysis *analysis, const char *name, Goal goal, FILE *stream) {
  if (!analysis) return DIMSAT_INVALID;
  REQUIRE(analysis->run, name && stream);
  const Measure *measure;
  DimsatBounds bounds;
  TRY(measure_find(analysis->run, name, &measure));
  TRY(proof_require(analysis->run, measure));
  TRY(dimsat_narrow(analysis, name, goal, &bounds));
  Statement statement = statement_for_goal(analysis_result(analysis, measure), goal);
  TRY(proof_print(analysis, &statement, 1, stream));
  if (fflush(stream) || ferror(stream)) return run_io_fail(analysis->run, "write", "the proof");
  return DIMSAT_OK;
}

static Status write_bound(void *formula, Cnf *cnf) { return bound_formula_write(formula, cnf); }

static Status export_bound(BoundFormula *formula, const DimsatCnfOptions *options, FILE *stream) {
  const Measure *measure = formula->measure;
  Arena *arena = formula->arena;
  SymmetryGroup symmetry;
  if (options->break_symmetry) {
    /* No time limit, which would make the bytes depend on the machine. */
    TRY(measure_symmetry(arena, formula->cls, measure, 0, &symmetry));
    formula->symmetry = &symmetry.group;
  }
  Export export = {.write = write_bound,
                   .context = formula,
                   .prefix = formula->prefix,
                   .shuffle = options->shuffle,
                   .seed = options->seed};
  BoundSeries series = {0};
  if (options->incremental) series = bound_series_open(formula, options->strongest_bound);
  const char *breaking = options->break_symmetry ? "on, with generators from " : "off";
  const char *library = options->break_symmetry ? automorphisms_library() : "";
  export.header = arena_print(arena,
                              "written by dimsat " DIMSAT_VERSION "\n"
                              "satisfiable exactly when %s %s %zu\n"
                              "class: hash %016" PRIx64 "\nsymmetry breaking: %s%s\n",
                              measure->name, measure->cnf->at_most ? "<=" : ">=", formula->bound,
                              class_hash(formula->cls), breaking, library);
  Status status = export.header ? DIMSAT_OK : DIMSAT_NO_MEMORY;
  if (!status && options->incremental) status = bound_series_export(&series, &export);
  if (!status) status = dimacs_write(arena->run, &export, stream);
  formula->symmetry = NULL;
  return status;
}

Status dimsat_measure_cnf(Analysis *analysis, const char *name, DimsatBoundKind kind, size_t bound,
                          const DimsatCnfOptions *options, FILE *stream) {
  if (!analysis) return DIMSAT_INVALID;
  Run *run = analysis->run;
  REQUIRE(run, name && stream && bound <= INT32_MAX);
  REQUIRE(run, kind == DIMSAT_AT_LEAST || kind == DIMSAT_AT_MOST);
  DimsatCnfOptions chosen = options ? *options : (DimsatCnfOptions){0};
  REQUIRE(run, !(chosen.quantified && chosen.incremental));
  const Measure *measure;
  TRY(measure_find(run, name, &measure));
  bool at_most = kind == DIMSAT_AT_MOST;
  if (!measure->cnf || measure->cnf->at_most != at_most)
    return run_fail(run, DIMSAT_INVALID, "no formula states that %s is at %s a number",
                    measure->name, at_most ? "most" : "least");
  if (chosen.quantified && !measure->cnf->quantifiable)
    return run_fail(run, DIMSAT_INVALID, "%s needs no quantifiers", measure->name);

  Arena arena = arena_open(run);
  Prefix prefix = {0};
  BoundFormula formula = {.arena = &arena,
                          .measure = measure,
                          .cls = analysis->cls,
                          .bound = bound,
                          .prefix = chosen.quantified ? &prefix : NULL};
  Status status = export_bound(&formula, &chosen, stream);
  arena_close(&arena);
  return status;
}
