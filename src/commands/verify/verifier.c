#include "commands/verify/verifier.h"

#include "input/description.h"
#include "measures/statement.h"
#include <math.h>
#include <stdlib.h>

/* On so few points an exact value costs nothing, and reads better than a bound. */
enum { FEW_POINTS = 6 };

Status dimsat_verifier_new(Run *run, DimsatVerifier **out) {
  *out = malloc(sizeof **out);
  if (!*out) return run_no_memory(run);
  **out = (DimsatVerifier){.arena = arena_open(run), .turn = run_child(run, 0)};
  return DIMSAT_OK;
}

void dimsat_verifier_free(DimsatVerifier *verifier) {
  if (verifier) arena_close(&verifier->arena);
  free(verifier);
}

static Status add_check(Arena *arena, Subject *subject, Text text, bool expected) {
  Check check = {.line = text.line, .expected = expected};
  Status status = claim_parse(arena, text.text, &check.claim);
  TRY(blame(arena->run, text.line ? subject->label : "claim", text.line, status));
  TRY(evaluator_new(arena, check.claim, &check.evaluator));
  return PUSH(arena, subject->checks, check);
}

static void close_subject(void *resource) {
  Subject *subject = resource;
  analysis_close(&subject->analysis);
  dimsat_class_free(subject->cls);
}

Status dimsat_verifier_add(DimsatVerifier *verifier, const Description *description,
                           const char *label, const char *const *claims, size_t count) {
  Arena *arena = &verifier->arena;
  Subject *subject = NEW(arena, Subject, 1);
  if (!subject || !(subject->label = arena_print(arena, "%s", label))) return DIMSAT_NO_MEMORY;
  TRY(arena_defer(arena, close_subject, subject));
  for (size_t i = 0; i < description->claims.count; i++)
    TRY(add_check(arena, subject, description->claims.at[i], true));
  for (size_t i = 0; i < description->refutes.count; i++)
    TRY(add_check(arena, subject, description->refutes.at[i], false));
  for (size_t i = 0; i < count; i++) TRY(add_check(arena, subject, (Text){claims[i], 0}, true));
  if (!subject->checks.count)
    return run_fail(arena->run, DIMSAT_INVALID,
                    "%s: nothing to verify: give it \"claims\" or \"refutes\", or use --claim",
                    label);
  Status status = dimsat_list(description, &subject->cls);
  if (status && !stopped_early(status)) return status;
  if (status) subject->cls = NULL;
  subject->analysis = analysis_open(&verifier->turn, subject->cls);
  TRY(PUSH(arena, verifier->subjects, subject));
  verifier->checks += subject->checks.count;
  return status;
}

Word check_variables(const Check *check) {
  Word uses = 0;
  for (size_t i = 0; i < check->claim->nodes.count; i++)
    if (check->evaluator->visits[i].visited) uses |= check->claim->nodes.at[i]->uses;
  return uses;
}

static Status finish_measures(Subject *subject, const Check *check) {
  Word uses = check_variables(check);
  FOR_EACH_BIT (index, &uses, 1) {
    const Measure *measure = check->claim->variables[index].measure;
    if (measure) TRY(analysis_narrow(&subject->analysis, measure, GOAL_EXACT));
  }
  return DIMSAT_OK;
}

static void begin_turn(DimsatVerifier *verifier, double seconds) {
  verifier->turn = run_child(verifier->arena.run, seconds);
  verifier->turn.silent = false;
}

/* Gives each open claim a turn of `seconds` (0: no limit), and returns the last early stop. */
static Status take_turns(DimsatVerifier *verifier, double seconds) {
  Status stop = DIMSAT_OK;
  for (size_t i = 0; i < verifier->subjects.count; i++) {
    Subject *subject = verifier->subjects.at[i];
    for (size_t j = 0; subject->cls && j < subject->checks.count; j++) {
      Check *check = &subject->checks.at[j];
      if (check->verdict) continue;
      begin_turn(verifier, seconds);
      Status status = evaluator_decide(check->evaluator, &subject->analysis, &check->verdict);
      if (!status && subject->cls->points <= FEW_POINTS) status = finish_measures(subject, check);
      if (status && !stopped_early(status))
        return blame(&verifier->turn, subject->label, check->line, status);
      if (status && !check->verdict) stop = status;
    }
  }
  begin_turn(verifier, 0);
  return stop;
}

/* Under a time limit every claim first gets a short turn, so that a hard one hides no easy one. */
static Status decide_all(DimsatVerifier *verifier) {
  double left = verifier->arena.run->deadline - clock_seconds();
  if (isfinite(left) && left > 0 && verifier->checks > 1) {
    Status status = take_turns(verifier, left / 4 / (double)verifier->checks);
    if (!stopped_early(status)) return status;
  }
  return take_turns(verifier, 0);
}

/* Finds the failures, and says why a claim is open if no early stop explains that. */
static Status tally(DimsatVerifier *verifier, Status status, bool *failed) {
  Run *run = verifier->arena.run;
  for (size_t i = 0; i < verifier->subjects.count; i++) {
    const Subject *subject = verifier->subjects.at[i];
    for (size_t j = 0; j < subject->checks.count; j++) {
      const Check *check = &subject->checks.at[j];
      *failed |= check_failed(check);
      if (check->verdict || status) continue;
      status =
          run_fail(run, DIMSAT_TIMEOUT, "%s: \"%.200s\" is undecided: %s", subject->label,
                   check->claim->text,
                   subject->cls ? "two sides are too close to tell apart" : dimsat_message(run));
    }
  }
  return status;
}

Status dimsat_verify(DimsatVerifier *verifier, const char *proof, bool *failed, Report **out) {
  *failed = false;
  *out = NULL;
  if (proof) TRY(verifier_check_provable(verifier));
  Status status = decide_all(verifier);
  if (status && !stopped_early(status)) return status;
  status = tally(verifier, status, failed);
  if (!status && proof && verifier->checks) status = subject_prove(verifier->subjects.at[0], proof);
  if (status && !stopped_early(status)) return status;
  TRY(verifier_report(verifier, out));
  return proof ? proof_missed(verifier->arena.run, status) : status;
}
