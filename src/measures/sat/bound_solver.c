/* A model tightens one end of the interval, and comes with a witness. A refutation tightens the
 * other. */
#include "measures/sat/bound_solver.h"

#include "measures/teaching/teaching_sets.h"

static void close_arena(void *arena) { arena_close(arena); }

Status bound_solver_new(Arena *arena, const Measure *measure, const Class *cls,
                        const SymmetryGroup *symmetry, BoundSolver **out) {
  BoundSolver *solver = NEW(arena, BoundSolver, 1);
  if (!solver) return DIMSAT_NO_MEMORY;
  solver->decoded = arena_open(arena->run);
  TRY(arena_defer(arena, close_arena, &solver->decoded));
  TRY(solver_new(arena, &solver->solver));
  BoundFormula *formula = &solver->formula;
  *formula = (BoundFormula){.arena = &solver->decoded,
                            .measure = measure,
                            .cls = cls,
                            .symmetry = symmetry ? &symmetry->group : NULL};
  const LazyEncoding *lazy = measure->cnf->lazy;
  if (lazy) solver_expect_short_calls(solver->solver);
  ClassEncoding *encoding = lazy ? lazy->start : measure->cnf->encoding;
  TRY(encoding(solver_cnf(solver->solver), cls, formula->symmetry, &formula->formula));
  *out = solver;
  return DIMSAT_OK;
}

Step sat_question(const Measure *measure, size_t bound, const SymmetryGroup *symmetry) {
  Step question = {.method = "sat",
                   .bound_kind = measure->cnf->at_most ? DIMSAT_AT_MOST : DIMSAT_AT_LEAST,
                   .bound = bound};
  step_set_symmetry(&question, symmetry);
  return question;
}

Status sat_call(Solver *solver, Step *question) {
  static const DimsatVerdict VERDICTS[] = {[SOLVED_UNKNOWN] = DIMSAT_VERDICT_OPEN,
                                           [SOLVED_SAT] = DIMSAT_VERDICT_TRUE,
                                           [SOLVED_UNSAT] = DIMSAT_VERDICT_FALSE};
  double started = clock_seconds();
  Solved solved;
  Status status = solver_solve(solver, &solved);
  question->answer = status ? DIMSAT_VERDICT_OPEN : VERDICTS[solved];
  question->seconds += clock_seconds() - started;
  question->variables = solver_cnf(solver)->variables;
  question->clauses = solver_cnf(solver)->clauses;
  question->calls++;
  return status;
}

static Status examine_model(BoundSolver *solver, bool *holds) {
  BoundFormula *formula = &solver->formula;
  const MeasureCnf *cnf = formula->measure->cnf;
  Model model = solver_model(solver->solver);
  arena_close(&solver->decoded);
  solver->found = result_without_search(formula->measure, formula->cls);
  if (cnf->lazy) return cnf->lazy->refine(formula, model, &solver->found, holds);
  TRY(cnf->decode(formula, model, &solver->found));
  *holds = true;
  return DIMSAT_OK;
}

Status bound_solver_ask(BoundSolver *solver, Step *question) {
  BoundFormula *formula = &solver->formula;
  if (formula->measure->cnf->lazy)
    assert(formula->bound <= question->bound);
  else
    solver_assume(solver->solver, formula->formula.bound(&formula->formula, question->bound));
  formula->bound = question->bound;
  TRY(sat_call(solver->solver, question));
  if (question->answer != DIMSAT_VERDICT_TRUE) return DIMSAT_OK;
  double started = clock_seconds();
  bool holds = false;
  Status status = examine_model(solver, &holds);
  question->seconds += clock_seconds() - started;
  if (status || !holds) question->answer = DIMSAT_VERDICT_OPEN;
  return status;
}

Status bound_solver_decide(BoundSolver *solver, Analysis *analysis, Step *question, double until) {
  do {
    solver_limit_time(solver->solver, until);
    TRY(bound_solver_ask(solver, question));
  } while (question->answer == DIMSAT_VERDICT_OPEN && clock_seconds() < until);
  if (question->answer == DIMSAT_VERDICT_OPEN) return DIMSAT_OK;

  Result *result = analysis->call->result;
  int64_t bound = (int64_t)question->bound;
  if (question->answer == DIMSAT_VERDICT_TRUE)
    TRY(result_adopt(analysis, result, &solver->found));
  else if (question->bound_kind == DIMSAT_AT_MOST)
    result_raise(analysis, result, value_of(bound + 1));
  else
    result_cap(analysis, result, value_of(bound - 1));
  Step answered = *question;
  *question = (Step){0};
  return sat_record(analysis, answered);
}

Status sat_record(Analysis *analysis, Step question) {
  if (!question.calls) return DIMSAT_OK;
  question.lower = analysis->call->result->lower;
  question.upper = analysis->call->result->upper;
  return step_append(analysis->call, question);
}

/* ---- Copying a witness, in the layout that the searches give it */

static Status copy_sample(Analysis *analysis, Sample sample, Sample *out) {
  return sample.support ? witness_keep(analysis, out, sample) : DIMSAT_OK;
}

static Status copy_set(Arena *arena, const Word *set, size_t bits, Word **out) {
  if (!set) return DIMSAT_OK;
  *out = NEW(arena, Word, words_for(bits));
  if (!*out) return DIMSAT_NO_MEMORY;
  bits_copy(*out, set, words_for(bits));
  return DIMSAT_OK;
}

static Status copy_teaching_sets(Analysis *analysis, TeachingSets sets, TeachingSets *out) {
  if (!sets.count) return DIMSAT_OK;
  TRY(teaching_sets_new(analysis, sets.count, out));
  for (size_t i = 0; i < sets.count; i++) {
    out->at[i].target = sets.at[i].target;
    sample_copy(out->at[i].sample, sets.at[i].sample, analysis->cls->words);
  }
  return DIMSAT_OK;
}

static Status copy_witness(Analysis *analysis, const Witness *witness, Witness *out) {
  assert(!witness->tree.count && !witness->fingerprints); /* no formula yields these */
  const Class *cls = analysis->cls;
  TRY(copy_sample(analysis, witness->sample, &out->sample));
  TRY(copy_sample(analysis, witness->certificate, &out->certificate));
  for (size_t i = 0; i < witness->sequence.count; i++)
    TRY(PUSH(&analysis->arena, out->sequence, witness->sequence.at[i]));
  TRY(copy_set(&analysis->arena, witness->points, cls->points, &out->points));
  TRY(copy_set(&analysis->arena, witness->subclass, cls->targets.count, &out->subclass));
  return copy_teaching_sets(analysis, witness->teaching_sets, &out->teaching_sets);
}

Status result_adopt(Analysis *analysis, Result *result, const Result *found) {
  if (witness_is_empty(&found->witness)) return DIMSAT_OK;
  bool at_most = result->measure->cnf->at_most;
  int gain = at_most ? value_compare(result->upper, found->upper)
                     : value_compare(found->lower, result->lower);
  if (gain < 0 || (gain == 0 && !witness_is_empty(&result->witness))) return DIMSAT_OK;
  Witness copy = {0};
  TRY(copy_witness(analysis, &found->witness, &copy));
  teaching_sets_replace(analysis, result, (TeachingSets){0});
  result->witness = copy;
  if (at_most)
    result_cap(analysis, result, found->upper);
  else
    result_raise(analysis, result, found->lower);
  return DIMSAT_OK;
}
