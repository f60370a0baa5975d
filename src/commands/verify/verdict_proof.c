/* A proof for `verify` states the bounds that the verdicts rest on. The arithmetic from there to
 * each verdict is left to the reader. */
#include "commands/verify/verifier.h"

#include "measures/statement.h"

static Status check_provable(Run *run, const Claim *claim) {
  if (claim->root->sweeps) return run_fail(run, DIMSAT_INVALID, "max_subdomain has no proofs");
  for (size_t i = 0; i < claim->variable_count; i++)
    if (claim->variables[i].measure) TRY(proof_require(run, claim->variables[i].measure));
  return DIMSAT_OK;
}

Status verifier_check_provable(const DimsatVerifier *verifier) {
  Run *run = verifier->arena.run;
  if (verifier->subjects.count > 1)
    return run_fail(run, DIMSAT_INVALID, "a proof is about one class, so verify them one by one");
  if (!verifier->subjects.count) return DIMSAT_OK;
  const Subject *subject = verifier->subjects.at[0];
  for (size_t i = 0; i < subject->checks.count; i++)
    TRY(check_provable(run, subject->checks.at[i].claim));
  return DIMSAT_OK;
}

/* Moves one end of a range out to `loose`, and back if the verdict is then lost. */
static Status try_without(const Check *check, Value *end, Value loose, bool *needed) {
  Value kept = *end;
  Verdict verdict;
  *end = loose;
  TRY(calculator_judge(&check->evaluator->calculator, check->claim->root, &verdict));
  if (verdict == check->verdict) return DIMSAT_OK;
  *end = kept;
  *needed = true;
  return DIMSAT_OK;
}

/* `sides` holds, for each result of the analysis, whether its lower and upper bound are needed. */
static Status mark_needed(Subject *subject, const Check *check, bool sides[][2]) {
  const Claim *claim = check->claim;
  evaluator_read_ranges(check->evaluator, claim->root);
  for (size_t i = 0; i < claim->variable_count; i++) {
    if (!claim->variables[i].measure) continue;
    Result *result = analysis_result(&subject->analysis, claim->variables[i].measure);
    bool *needed = sides[result - subject->analysis.results];
    Range *range = &check->evaluator->calculator.ranges[i];
    TRY(try_without(check, &range->upper, value_of(INT32_MAX), &needed[1]));
    TRY(try_without(check, &range->lower, value_of(0), &needed[0]));
  }
  return DIMSAT_OK;
}

Status subject_prove(Subject *subject, const char *path) {
  Analysis *analysis = &subject->analysis;
  bool sides[MEASURE_COUNT][2] = {0};
  for (size_t i = 0; i < subject->checks.count; i++)
    TRY(mark_needed(subject, &subject->checks.at[i], sides));
  Statement statements[MEASURE_COUNT];
  size_t count = 0;
  for (size_t i = 0; i < MEASURE_COUNT; i++)
    if (sides[i][0] || sides[i][1])
      statements[count++] = statement_of(&analysis->results[i], sides[i][0], sides[i][1]);
  if (!count)
    return run_fail(analysis->run, DIMSAT_INVALID,
                    "no verdict rests on a measure, so there is nothing to prove");
  return proof_write(analysis, statements, count, path);
}
