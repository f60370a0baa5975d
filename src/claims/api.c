/* The verdicts of dimsat.h. */
#include "claims/evaluator.h"

#include "base/text.h"

static Status decide(Arena *arena, Analysis *analysis, const char *text, DimsatVerdict *verdict) {
  const Claim *claim;
  Evaluator *evaluator;
  TRY(blame(arena->run, "claim", 0, claim_parse(arena, MEASURES, text, &claim)));
  TRY(evaluator_new(arena, claim, &evaluator));
  evaluator_allow_inequalities(evaluator);
  TRY(evaluator_decide(evaluator, analysis, verdict));
  if (!verdict_is_open(*verdict)) return DIMSAT_OK;
  return run_fail(arena->run, DIMSAT_UNDECIDED, "undecided: two sides are too close to tell apart");
}

Status dimsat_decide(Analysis *analysis, const char *claim, DimsatVerdict *verdict) {
  if (verdict) *verdict = DIMSAT_VERDICT_OPEN;
  if (!analysis) return DIMSAT_INVALID;
  REQUIRE(analysis->run, claim && verdict);
  Arena arena = arena_open(analysis->run);
  Status status = decide(&arena, analysis, claim, verdict);
  arena_close(&arena);
  return status;
}
