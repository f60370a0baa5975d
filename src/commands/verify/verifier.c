/* Gathering the classes and their claims. Every claim is parsed before its class is listed, so that
 * a typo is found at once. */
#include "commands/verify/verifier.h"

#include "input/unlisted.h"
#include <stdlib.h>

Status dimsat_verifier_new(Run *run, DimsatVerifier **out) {
  CLEAR_OUTPUT(out);
  REQUIRE(run, out);
  *out = malloc(sizeof **out);
  if (!*out) return run_no_memory(run);
  **out = (DimsatVerifier){.arena = arena_open(run), .turn = run_child(run, 0)};
  return DIMSAT_OK;
}

void dimsat_verifier_free(DimsatVerifier *verifier) {
  if (verifier) arena_close(&verifier->arena);
  free(verifier);
}

static Status add_check(Arena *arena, CheckedClass *checked, Text text, bool expected) {
  ClaimCheck check = {.line = text.line, .expected = expected};
  const char *source = text.line ? checked->label : "claim";
  TRY(blame(arena->run, source, text.line, claim_parse(arena, MEASURES, text.text, &check.claim)));
  TRY(evaluator_new(arena, check.claim, &check.evaluator));
  return PUSH(arena, checked->checks, check);
}

static Status add_checks(Arena *arena, CheckedClass *checked, const Description *description,
                         const char *const *claims, size_t count) {
  for (size_t i = 0; i < description->claims.count; i++)
    TRY(add_check(arena, checked, description->claims.at[i], true));
  for (size_t i = 0; i < description->refutes.count; i++)
    TRY(add_check(arena, checked, description->refutes.at[i], false));
  for (size_t i = 0; i < count; i++)
    TRY(add_check(arena, checked, (Text){.text = claims[i]}, true));
  if (checked->checks.count) return DIMSAT_OK;
  return run_fail(arena->run, DIMSAT_INVALID,
                  "%s: nothing to verify: give it \"claims\" or \"refutes\", or use --claim",
                  checked->label);
}

/* The counts and the parameters are known without rows. */
static bool claim_takes_sparse(const Claim *claim) {
  for (size_t i = 0; i < claim->variable_count; i++) {
    ClaimVariable variable = claim->variables[i];
    if (variable.kind <= VARIABLE_HYPOTHESIS_SIZE) continue;
    if (!variable.measure || !variable.measure->takes_sparse) return false;
  }
  return !claim->root->has_max_subdomain && !claim->has_dual;
}

static bool sparse_will_do(const CheckedClass *checked) {
  for (size_t i = 0; i < checked->checks.count; i++)
    if (!claim_takes_sparse(checked->checks.at[i].claim)) return false;
  return true;
}

static const char *what_needs_listed_h(const CheckedClass *checked) {
  for (size_t i = 0; i < checked->checks.count; i++) {
    const Claim *claim = checked->checks.at[i].claim;
    if (claim->root->has_max_subdomain) return "max_subdomain";
    if (claim->has_dual) return "dual";
    for (size_t j = 0; j < claim->variable_count; j++) {
      ClaimVariable variable = claim->variables[j];
      if (variable.kind == VARIABLE_HYPOTHESES) return "the count \"hypotheses\"";
      if (variable.measure && measure_needs_listed_h(variable.measure)) return variable.name;
    }
  }
  return NULL;
}

static void close_checked_class(void *resource) {
  CheckedClass *checked = resource;
  analysis_close(&checked->analysis);
  dimsat_class_free(checked->cls);
}

Status dimsat_verifier_add(DimsatVerifier *verifier, const Description *description,
                           const char *label, const char *const *claims, size_t count) {
  if (!verifier) return DIMSAT_INVALID;
  Arena *arena = &verifier->arena;
  REQUIRE(arena->run, description && label);
  for (size_t i = 0; i < count; i++) REQUIRE(arena->run, claims && claims[i]);

  CheckedClass *checked = NEW(arena, CheckedClass, 1);
  if (!checked) return DIMSAT_NO_MEMORY;
  checked->label = arena_print(arena, "%s", label);
  if (!checked->label) return DIMSAT_NO_MEMORY;
  TRY(add_checks(arena, checked, description, claims, count));

  /* A class that cannot be listed in time stays, so that its claims are reported as undecided. */
  ClassUse use = {.encoding = description->encoding,
                  .needs_list = what_needs_listed_h(checked),
                  .sparse_will_do = sparse_will_do(checked)};
  Status status = description_class_for(description->run, description, description->m,
                                        description->M, use, &checked->cls);
  if (status && !stopped_early(status)) return status;
  if (status) checked->cls = NULL;
  checked->analysis = analysis_open(&verifier->turn, checked->cls);
  TRY(arena_defer(arena, close_checked_class, checked));
  TRY(PUSH(arena, verifier->classes, checked));
  verifier->check_count += checked->checks.count;
  return status;
}
