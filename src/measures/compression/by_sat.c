/* SAT on a growing set of samples, the narrowest first. Most refutations need only a few narrow
 * ones, and the decoder of a model often covers most of the rest. Whether a scheme is stable
 * depends on the key of every sample, so there each has to be added in the end. */
#include "measures/compression/scheme.h"

#include "base/subsets.h"
#include "base/tuning/compression.h"
#include "encodings/listed/compression.h"
#include "sat/solver.h"

typedef struct {
  const SampleTable *samples;
  SchemeAttempt *attempt;
  Solver *solver;
  SchemeFormula formula;
  SmallSamples added;
  bool *wanted; /* by place: the samples that have no key yet */
  Pace pace;
} LazyScheme;

static Status add_wanted_on(LazyScheme *lazy, Word support, size_t most) {
  Arena *arena = lazy->attempt->arena;
  SmallSample sample = {.support = support};
  do {
    bool *wanted = &lazy->wanted[sample_place(lazy->samples, sample)];
    if (!*wanted) continue;
    *wanted = false;
    TRY(PUSH(arena, lazy->added, sample));
    TRY(scheme_formula_add(&lazy->formula, sample));
  } while (lazy->added.count < most && subset_next_within(&sample.labels, support));
  return pace_spend(&lazy->pace, arena->run, word_bit(word_count(support)));
}

/* Until there are `most` in all. */
static Status add_narrowest_wanted(LazyScheme *lazy, size_t most) {
  for (size_t breadth = 0; breadth <= lazy->samples->points; breadth++)
    for (Word support = 0; support <= lazy->samples->domain; support++) {
      if (word_count(support) == breadth) TRY(add_wanted_on(lazy, support, most));
      if (lazy->added.count == most) return DIMSAT_OK;
    }
  return DIMSAT_OK;
}

static Status want_uncovered(LazyScheme *lazy) {
  const Decoder *decoder = &lazy->attempt->decoder;
  memcpy(lazy->wanted, lazy->samples->fitted, lazy->samples->size * sizeof(bool));
  lazy->pace.work += lazy->samples->size;
  return decoder_unmark_covered(lazy->attempt->arena->run, decoder, lazy->samples, lazy->wanted);
}

/* Unknown once the effort is spent. The solver does not tell how many conflicts a call took, so
 * each call may use what is left, and is charged for reading the formula. */
static Status solve_within_effort(LazyScheme *lazy, Solved *out) {
  size_t effort = lazy->attempt->effort;
  size_t clauses = lazy->formula.cnf->clauses;
  lazy->attempt->solving.variables = lazy->formula.cnf->variables;
  lazy->attempt->solving.clauses = clauses;
  lazy->attempt->solving.calls++;
  *out = SOLVED_UNKNOWN;
  if (effort == NONE) return solver_solve(lazy->solver, out);
  lazy->pace.work += clauses * COMPRESSION_WORK_PER_CLAUSE;
  if (lazy->pace.work > effort) return DIMSAT_OK;
  size_t conflicts = (effort - lazy->pace.work) / (COMPRESSION_WORK_PER_CONFLICT + clauses);
  solver_limit_conflicts(lazy->solver, (int)MIN(conflicts + 1, (size_t)INT_MAX));
  return solver_solve(lazy->solver, out);
}

static Status refine(LazyScheme *lazy) {
  SchemeAttempt *attempt = lazy->attempt;
  for (;;) {
    size_t before = lazy->added.count;
    TRY(add_narrowest_wanted(lazy, before + COMPRESSION_FIRST_SAMPLES + before / 2));
    if (lazy->added.count == before) {
      attempt->outcome = SCHEME_FOUND;
      return DIMSAT_OK;
    }
    Solved solved;
    TRY(solve_within_effort(lazy, &solved));
    if (solved == SOLVED_UNSAT) attempt->outcome = SCHEME_REFUTED;
    if (solved != SOLVED_SAT) return DIMSAT_OK;
    Model model = solver_model(lazy->solver);
    TRY(scheme_formula_decode(attempt->arena, &lazy->formula, model, &attempt->decoder));
    if (!lazy->formula.kind.stable) TRY(want_uncovered(lazy));
  }
}

Status scheme_by_sat(const SchemeProblem *problem, SchemeAttempt *attempt, SmallSamples *needed) {
  const SampleTable *samples = &problem->samples;
  LazyScheme lazy = {
      .samples = samples, .attempt = attempt, .wanted = NEW(attempt->arena, bool, samples->size)};
  if (!lazy.wanted) return DIMSAT_NO_MEMORY;
  memcpy(lazy.wanted, samples->fitted, samples->size * sizeof(bool));
  TRY(solver_new(attempt->arena, &lazy.solver));
  /* Measured: without its quick restarts, CaDiCaL finds stable schemes three times as fast. */
  if (problem->kind.stable) solver_option(lazy.solver, "stabilizeonly", 1);
  TRY(scheme_formula_open(solver_cnf(lazy.solver), problem->cls, samples, problem->kind,
                          attempt->size, &lazy.formula));
  TRY(refine(&lazy));
  if (needed) *needed = lazy.added;
  return DIMSAT_OK;
}
