/* The sphere number from its encoding: ask for a centre wider than the best, until there is none.
 */
#include "measures/by_sat.h"

#include "encodings/sphere.h"
#include "sat/bounded.h"

typedef struct {
  Analysis *analysis;
  Result *result;
  Formula formula;
  Sample centre;
} Climb;

static Literal at_least(void *context, size_t k) {
  Formula *formula = &((Climb *)context)->formula;
  return formula->bound(formula, k);
}

static Status keep_centre(void *context, Model model, size_t *size) {
  Climb *climb = context;
  formula_decode(&climb->formula, model, 0, climb->centre);
  *size = sample_breadth(climb->centre, climb->analysis->cls->words);
  TRY(witness_keep(climb->analysis, &climb->result->witness.sample, climb->centre));
  result_raise(climb->analysis, climb->result, value_of((int64_t)*size));
  return DIMSAT_OK;
}

static void cap_below(void *context, size_t k) {
  Climb *climb = context;
  result_cap(climb->analysis, climb->result, value_of((int64_t)k - 1));
}

static Status climb_spheres(Arena *arena, Climb *climb, Goal goal) {
  const Class *cls = climb->analysis->cls;
  const Result *result = climb->result;
  const Group *symmetry;
  Bounded search = {
      .context = climb, .bound = at_least, .found = keep_centre, .refuted = cap_below};
  TRY(analysis_symmetry(climb->analysis, true, &symmetry));
  TRY(sample_new(arena, cls->points, &climb->centre));
  TRY(solver_new(arena, &search.solver));
  TRY(encode_sphere(solver_cnf(search.solver), cls, symmetry, &climb->formula));
  return bounded_maximise(&search, (size_t)MAX(result->lower.numerator, goal.floor) + 1,
                          (size_t)MIN(result->upper.numerator, goal.ceiling));
}

Status sph_by_sat(Analysis *analysis, Goal goal, Result *result) {
  if (result_meets(result, goal)) return DIMSAT_OK;
  Arena arena = arena_open(analysis->run);
  Status status = climb_spheres(&arena, &(Climb){.analysis = analysis, .result = result}, goal);
  arena_close(&arena);
  return status;
}
