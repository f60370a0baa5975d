/* A bound is needed if the verdict is lost without it. The bounds are given up one after another,
 * and stay so, so those that are left decide the claim together. */
#include "commands/verify/proof.h"

#include "measures/statement.h"

/* Stands for "no upper bound" on a finite measure, none of which can be so large. */
enum { ABOVE_ANY_VALUE = INT32_MAX };

typedef struct {
  bool lower, upper;
} NeededBounds;

static Status require_provable(Run *run, const Claim *claim) {
  if (claim->root->has_max_subdomain)
    return run_fail(run, DIMSAT_INVALID, "max_subdomain has no proofs");
  if (claim->has_dual) return run_fail(run, DIMSAT_INVALID, "dual has no proofs");
  for (size_t i = 0; i < claim->variable_count; i++)
    if (claim->variables[i].measure) TRY(proof_require(run, claim->variables[i].measure));
  return DIMSAT_OK;
}

Status verifier_require_provable(const DimsatVerifier *verifier) {
  Run *run = verifier->arena.run;
  if (verifier->classes.count != 1)
    return run_fail(run, DIMSAT_INVALID, "a proof is about one class, so verify them one by one");
  const CheckedClass *checked = verifier->classes.at[0];
  for (size_t i = 0; i < checked->checks.count; i++)
    TRY(require_provable(run, checked->checks.at[i].claim));
  return DIMSAT_OK;
}

/* Moves one end of a range out to `trivial`, and back if the verdict is then lost. */
static Status try_without(const ClaimCheck *check, Value *end, Value trivial, bool *needed) {
  Value kept = *end;
  *end = trivial;
  DimsatVerdict verdict;
  TRY(calculator_judge(&check->evaluator->calculator, check->claim->root, &verdict));
  if (verdict == check->verdict) return DIMSAT_OK;
  *end = kept;
  *needed = true;
  return DIMSAT_OK;
}

/* `needed` is by result of the analysis. */
static Status mark_needed(Analysis *analysis, const ClaimCheck *check, NeededBounds *needed) {
  const Claim *claim = check->claim;
  evaluator_read_ranges(check->evaluator, claim->root);
  for (size_t i = 0; i < claim->variable_count; i++) {
    const Measure *measure = claim->variables[i].measure;
    if (!measure) continue;
    NeededBounds *sides = &needed[analysis_result(analysis, measure) - analysis->results];
    VariableRange *range = &check->evaluator->calculator.ranges[i];
    Value unbounded = measure->may_be_infinite ? VALUE_INFINITE : value_of(ABOVE_ANY_VALUE);
    TRY(try_without(check, &range->upper, unbounded, &sides->upper));
    TRY(try_without(check, &range->lower, value_of(0), &sides->lower));
  }
  return DIMSAT_OK;
}

Status verifier_prove(DimsatVerifier *verifier, FILE *stream) {
  CheckedClass *checked = verifier->classes.at[0];
  Analysis *analysis = &checked->analysis;
  NeededBounds needed[MEASURE_COUNT] = {0};
  for (size_t i = 0; i < checked->checks.count; i++)
    TRY(mark_needed(analysis, &checked->checks.at[i], needed));

  Statement statements[MEASURE_COUNT];
  size_t count = 0;
  for (size_t i = 0; i < analysis->result_count; i++)
    if (needed[i].lower || needed[i].upper)
      statements[count++] = statement_of(&analysis->results[i], needed[i].lower, needed[i].upper);
  if (!count)
    return run_fail(analysis->run, DIMSAT_INVALID,
                    "no verdict rests on a measure, so there is nothing to prove");
  return proof_print(analysis, statements, count, stream);
}
