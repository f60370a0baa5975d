/* The no-clash teaching dimension. Halving gives an upper bound and counting a lower one, which a
 * direct search nearly always meets. Where a gap is left, counting with weights, exhaustive search,
 * local search and the SAT solver take turns, with growing effort. */
#include "encodings/listed/nctd.h"
#include "measures/analysis.h"
#include "measures/cnf.h"
#include "measures/teaching/clash.h"
#include "measures/teaching/proofs.h"
#include "measures/teaching/teaching_sets.h"
#include "sat/solver.h"

enum {
  EFFORT_PER_STEP = 400,
  FEW_TARGETS = 32, /* so few that exhaustive search goes first */
  MOST_LABELS_AFTER_STOP = 1 << 24,
  STEPS_PER_TARGET = 12,
  STEPS_PER_CONFLICT = 20,
  WEIGHING_TURNS = 7,
  TURNS_BEFORE_SAT = 3
};
/* The formula has a clause for each pair of targets, so past this size only --engine sat builds it.
 */
static const double MOST_LITERALS = 2e8;

typedef struct {
  Analysis *analysis;
  Result *result;
  Goal goal;
  Arena *arena;
  Rows sets;
  Solver *solver;
  Formula formula;
  Sample sample;
} Duel;

/* Two targets with the same sample clash, so there must be enough samples of one breadth. */
static int64_t breadth_for_enough_samples(const Class *cls) {
  size_t breadth = 0;
  for (size_t samples = 1; samples < cls->targets.count; breadth++)
    samples = samples * 2 * (cls->points - breadth) / (breadth + 1);
  return (int64_t)breadth;
}

/* Of two neighbours one must get the point between them, so a subclass with more than k edges for
 * each target needs more than k. Taking away the targets with at most k neighbours keeps it so. */
static Status raise_by_edges(Duel *duel) {
  size_t count = duel->sets.count, left = count, gone = 0;
  const Neighbours *graph;
  TRY(targets_neighbours(duel->analysis, &graph));
  size_t *degree = NEW(duel->arena, size_t, 2 * count), *queue = degree + count;
  if (!degree) return DIMSAT_NO_MEMORY;
  for (size_t c = 0; c < count; c++) degree[c] = neighbour_count(graph, c);
  size_t edges = graph->first[count] / 2, densest = 0;
  for (size_t most = 0; left; most++) {
    for (size_t c = 0; c < count; c++)
      if (degree[c] == most) queue[gone++] = c;
    for (; left && count - left < gone; left--) {
      size_t c = queue[count - left];
      densest = MAX(densest, (edges + left - 1) / left);
      edges -= degree[c];
      degree[c] = NONE;
      for (size_t i = graph->first[c]; i < graph->first[c + 1]; i++) {
        size_t d = graph->rows[i];
        if (degree[d] != NONE && degree[d]-- == most + 1) queue[gone++] = d;
      }
    }
  }
  result_raise(duel->analysis, duel->result, value_of((int64_t)densest));
  return DIMSAT_OK;
}

static Status record(Duel *duel, size_t limit, Clashes clashes) {
  if (clashes == CLASHES_CERTAIN)
    result_raise(duel->analysis, duel->result, value_of((int64_t)limit + 1));
  if (clashes != CLASHES_AVOIDED) return DIMSAT_OK;
  TRY(teaching_sets_keep(duel->analysis, duel->result, NULL, duel->sets.count, &duel->sets));
  result_cap(duel->analysis, duel->result, value_of((int64_t)limit));
  return DIMSAT_OK;
}

static Status try_by_halving(Duel *duel) {
  const Rows *columns;
  size_t widest = 0;
  TRY(targets_columns(duel->analysis, &columns));
  TRY(clashes_halve(duel->arena, columns, &duel->sets));
  for (size_t c = 0; c < duel->sets.count; c++)
    widest = MAX(widest, bits_count(rows_at(&duel->sets, c), duel->sets.words));
  if ((int64_t)widest > duel->result->upper.numerator) return DIMSAT_OK;
  return record(duel, widest, CLASHES_AVOIDED);
}

static Status try_exhaustively(Duel *duel, size_t limit, size_t steps) {
  Clashes clashes;
  TRY(clashes_exhaust(duel->arena->run, &duel->analysis->cls->targets, limit,
                      EFFORT_PER_STEP * steps, &duel->sets, &clashes));
  return record(duel, limit, clashes);
}

static Status try_locally(Duel *duel, size_t limit, size_t steps) {
  Clashes clashes;
  TRY(clashes_repair(duel->arena->run, &duel->analysis->cls->targets, limit, steps, &duel->sets,
                     &clashes));
  return record(duel, limit, clashes);
}

/* A negative number of conflicts is no limit. */
static Status try_by_sat(Duel *duel, size_t limit, int conflicts) {
  if (!duel->solver) {
    const Class *cls = duel->analysis->cls;
    const Group *symmetry;
    TRY(analysis_target_symmetry(duel->analysis, &symmetry));
    TRY(sample_new(duel->arena, cls->points, &duel->sample));
    TRY(solver_new(duel->arena, &duel->solver));
    TRY(encode_nctd(solver_cnf(duel->solver), cls, symmetry, &duel->formula));
  }
  Solved solved;
  solver_assume(duel->solver, duel->formula.bound(&duel->formula, limit));
  if (conflicts >= 0) solver_limit_conflicts(duel->solver, conflicts);
  TRY(solver_solve(duel->solver, &solved));
  if (solved == SOLVED_UNKNOWN) return DIMSAT_OK;
  for (size_t c = 0; solved == SOLVED_SAT && c < duel->sets.count; c++) {
    formula_decode(&duel->formula, solver_model(duel->solver), c, duel->sample);
    bits_copy(rows_at(&duel->sets, c), duel->sample.support, duel->sets.words);
  }
  return record(duel, limit, solved == SOLVED_SAT ? CLASHES_AVOIDED : CLASHES_CERTAIN);
}

/* The limits on the breadth that are still worth trying. */
static size_t first_limit(const Duel *duel) { return least_open(duel->result, duel->goal); }
static size_t past_limits(const Duel *duel) { return most_open(duel->result, duel->goal); }

/* A teaching plan has no clash, so one that rtd has found already is a start. */
static Status start_from_plan(Duel *duel) {
  const Result *rtd = analysis_result(duel->analysis, &RTD);
  TeachingSets plan = rtd->witness.teaching_sets;
  if (!plan.count || value_compare(rtd->upper, duel->result->upper) >= 0) return DIMSAT_OK;
  for (size_t i = 0; i < plan.count; i++)
    bits_copy(rows_at(&duel->sets, plan.at[i].target), plan.at[i].sample.support, duel->sets.words);
  return record(duel, (size_t)rtd->upper.numerator, CLASHES_AVOIDED);
}

static bool is_open(const Duel *duel) { return first_limit(duel) < past_limits(duel); }

static Status try_by_weights(Duel *duel, size_t rounds) {
  for (Clashes clashes = CLASHES_CERTAIN; clashes && is_open(duel);) {
    size_t limit = first_limit(duel);
    TRY(clashes_weigh(duel->arena->run, &duel->analysis->cls->targets, limit, rounds, NULL,
                      &clashes));
    TRY(record(duel, limit, clashes));
  }
  return DIMSAT_OK;
}

static Status take_turns(Duel *duel) {
  const Class *cls = duel->analysis->cls;
  double pairs = (double)cls->targets.count * (double)cls->targets.count / 2;
  size_t steps = STEPS_PER_TARGET * cls->targets.count;
  for (size_t limit = first_limit(duel); limit < past_limits(duel); limit++) {
    if (cls->targets.count <= FEW_TARGETS) TRY(try_exhaustively(duel, limit, steps));
    if (first_limit(duel) <= limit && limit < past_limits(duel))
      TRY(try_locally(duel, limit, steps));
  }
  for (size_t turn = 0; is_open(duel); turn++) {
    steps = MIN(2 * steps, (size_t)INT_MAX);
    if (turn < WEIGHING_TURNS) TRY(try_by_weights(duel, steps / cls->targets.count));
    if (is_open(duel)) TRY(try_exhaustively(duel, first_limit(duel), steps));
    if (is_open(duel)) TRY(try_locally(duel, past_limits(duel) - 1, steps));
    if (is_open(duel) && turn >= TURNS_BEFORE_SAT && pairs * (double)cls->points < MOST_LITERALS)
      TRY(try_by_sat(duel, first_limit(duel), (int)(steps / STEPS_PER_CONFLICT)));
  }
  return DIMSAT_OK;
}

static Status find_teaching_sets(Duel *duel) {
  Analysis *analysis = duel->analysis;
  const Class *cls = analysis->cls;
  TRY(rows_new(duel->arena, cls->points, cls->targets.count, &duel->sets));
  if (!duel->result->witness.teaching_sets.count) TRY(try_by_halving(duel));
  if (analysis->run->settings.engine == DIMSAT_ENGINE_SAT)
    while (is_open(duel)) TRY(try_by_sat(duel, first_limit(duel), -1));
  if (is_open(duel))
    result_raise(analysis, duel->result, value_of(breadth_for_enough_samples(cls)));
  if (is_open(duel)) TRY(start_from_plan(duel));
  if (is_open(duel)) TRY(raise_by_edges(duel));
  return is_open(duel) ? take_turns(duel) : DIMSAT_OK;
}

/* Even a bound that meets the goal from the start is given its lessons. */
static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  Arena scratch = arena_open(analysis->run);
  Duel duel = {.analysis = analysis, .result = result, .goal = goal, .arena = &scratch};
  Status status = find_teaching_sets(&duel);
  arena_close(&scratch);
  if (!stopped_early(status)) return status;
  /* Checking and printing this much would hold up the stop. */
  size_t count = result->witness.teaching_sets.count;
  if (count > WITNESS_LIMIT || count * analysis->cls->points > MOST_LABELS_AFTER_STOP)
    teaching_sets_drop(analysis, result);
  return result_meets(result, goal) ? DIMSAT_OK : status;
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  TeachingSets teaching_sets = result->witness.teaching_sets;
  Rows sets;
  if (!teaching_sets.count) return true;
  if (teaching_sets.count != cls->targets.count ||
      rows_new(scratch, cls->points, teaching_sets.count, &sets))
    return false;
  for (size_t c = 0; c < teaching_sets.count; c++) {
    if (teaching_sets.at[c].target != c || !teaching_set_is_legal(cls, result, teaching_sets.at[c]))
      return false;
    bits_copy(rows_at(&sets, c), teaching_sets.at[c].sample.support, cls->words);
  }
  return clashes_absent(scratch, &cls->targets, &sets);
}

static Status decode_teaching_sets(BoundFormula *formula, Model model, Result *result) {
  size_t targets = formula->cls->targets.count;
  TeachingSet *sets = NEW(formula->arena, TeachingSet, targets);
  if (!sets) return DIMSAT_NO_MEMORY;
  size_t widest = 0;
  for (size_t c = 0; c < targets; c++) {
    sets[c].target = c;
    TRY(bound_formula_sample(formula, model, c, &sets[c].sample));
    widest = MAX(widest, sample_breadth(sets[c].sample, formula->cls->words));
  }
  result->witness.teaching_sets = (TeachingSets){sets, targets};
  result->upper = value_of((int64_t)widest);
  return DIMSAT_OK;
}

static const MeasureCnf NCTD_CNF = {
    .at_most = true, .encoding = encode_nctd, .decode = decode_teaching_sets};

static const Inequality NCTD_INEQUALITIES[] = {{.lesser = &NCTD, .greater = &RTD}, {0}};

const Measure NCTD = {
    .name = "nctd",
    .summary = "no-clash teaching dimension",
    .group = MEASURES_OF_TEACHING,
    .cost = 65,
    .inequalities = NCTD_INEQUALITIES,
    .bound = bound_by_halving,
    .narrow = narrow,
    .legend = {.teaching_sets = "examples such that no two targets each fit the other's"},
    .check = check,
    .cnf = &NCTD_CNF,
    .prove_lower = prove_nctd_lower,
    .prove_upper = prove_nctd_upper,
};
