/* Decides the claims of a verifier in turns, and then proves and reports the verdicts. */
#include "base/text.h"
#include "base/tuning/claims.h"
#include "commands/verify/proof.h"
#include "commands/verify/report.h"
#include "measures/statement.h"
#include <math.h>

/* On so few points an exact value costs nothing, and reads better than a bound. */
enum { FINISHED_POINTS = 6 };

static Status finish_measures(const ClaimCheck *check) {
  Word variables = evaluator_visited_variables(check->evaluator);
  FOR_EACH_BIT (index, &variables, 1) {
    ClaimVariable variable = check->claim->variables[index];
    Analysis *analysis = evaluator_analysis(check->evaluator, variable.duals);
    if (variable.measure && analysis && analysis->cls->points <= FINISHED_POINTS)
      TRY(analysis_narrow(analysis, variable.measure, GOAL_EXACT));
  }
  return DIMSAT_OK;
}

/* A stop counts only if it leaves the verdict open. */
static Status decide(DimsatVerifier *verifier, CheckedClass *checked, ClaimCheck *check) {
  Analysis *analysis = &checked->analysis;
  Status status = evaluator_decide(check->evaluator, analysis, &check->verdict);
  if (!status) status = finish_measures(check);
  if (!stopped_early(status)) return blame(analysis->run, checked->label, check->line, status);
  if (verdict_is_open(check->verdict)) return status;
  verifier->evidence_lost |= status == DIMSAT_NO_MEMORY;
  return DIMSAT_OK;
}

/* Gives each open claim a turn of so many seconds, and returns the last early stop. */
static Status take_turns(DimsatVerifier *verifier, double seconds) {
  Status stop = DIMSAT_OK;
  for (size_t i = 0; i < verifier->classes.count; i++) {
    CheckedClass *checked = verifier->classes.at[i];
    for (size_t j = 0; checked->cls && j < checked->checks.count; j++) {
      ClaimCheck *check = &checked->checks.at[j];
      if (!verdict_is_open(check->verdict)) continue;
      verifier->turn = run_turn(verifier->arena.run, seconds);
      Status status = decide(verifier, checked, check);
      if (status && !stopped_early(status)) return status;
      if (status) stop = status;
    }
  }
  verifier->turn = run_turn(verifier->arena.run, INFINITY);
  return stop;
}

/* Under a time limit every claim first gets a short turn, so that a hard one hides no easy one. */
static Status decide_all(DimsatVerifier *verifier) {
  double seconds_left = run_seconds_left(verifier->arena.run);
  if (isfinite(seconds_left) && verifier->check_count > 1) {
    double for_all = seconds_left * VERIFY_FIRST_TURNS_SHARE;
    Status status = take_turns(verifier, for_all / (double)verifier->check_count);
    if (!stopped_early(status)) return status;
  }
  return take_turns(verifier, INFINITY);
}

/* Says why a claim is open although its evaluation did not stop early. */
static Status explain_open(Run *run, const CheckedClass *checked, const ClaimCheck *check) {
  const char *cause = "two sides are too close to tell apart";
  Status status = DIMSAT_UNDECIDED;
  if (!checked->cls) {
    Status stop = run_poll(run);
    status = stop ? stop : DIMSAT_INCOMPLETE;
    cause = dimsat_message(run);
  }
  return run_fail(run, status, "%s: \"%.200s\" is undecided: %s", checked->label,
                  check->claim->text, cause);
}

static Status require_complete(const DimsatVerifier *verifier) {
  for (size_t i = 0; i < verifier->classes.count; i++) {
    const CheckedClass *checked = verifier->classes.at[i];
    for (size_t j = 0; j < checked->checks.count; j++) {
      const ClaimCheck *check = &checked->checks.at[j];
      if (verdict_is_open(check->verdict)) return explain_open(verifier->arena.run, checked, check);
    }
  }
  return verifier->evidence_lost ? run_no_memory(verifier->arena.run) : DIMSAT_OK;
}

static Status verify_unproved(DimsatVerifier *verifier) {
  for (size_t i = 0; i < verifier->classes.count; i++) {
    const CheckedClass *checked = verifier->classes.at[i];
    for (size_t j = 0; j < checked->checks.count; j++)
      evaluator_allow_inequalities(checked->checks.at[j].evaluator);
  }
  TRY(decide_all(verifier));
  return require_complete(verifier);
}

/* The file is opened first, so that a bad path costs no search. The inequalities between measures
 * are not used, since a proof cannot cite them. */
static Status verify_with_proof(DimsatVerifier *verifier, const char *path) {
  Run *run = verifier->arena.run;
  DimsatOutput *output;
  TRY(verifier_require_provable(verifier));
  TRY(dimsat_output_open(run, path, &output));
  Class *cls = verifier->classes.at[0]->cls;
  Status status = cls ? class_make_rows(run, cls) : DIMSAT_OK;
  if (!status) status = decide_all(verifier);
  if (!status) status = require_complete(verifier);
  if (!status) status = verifier_prove(verifier, dimsat_output_stream(output));
  return proof_missed(run, dimsat_output_close(output, status));
}

static bool any_failed(const DimsatVerifier *verifier) {
  for (size_t i = 0; i < verifier->classes.count; i++) {
    const CheckedClass *checked = verifier->classes.at[i];
    for (size_t j = 0; j < checked->checks.count; j++)
      if (check_failed(&checked->checks.at[j])) return true;
  }
  return false;
}

Status dimsat_verify(DimsatVerifier *verifier, const char *proof, bool *failed, Report **out) {
  CLEAR_OUTPUT(out);
  if (failed) *failed = false;
  if (!verifier) return DIMSAT_INVALID;
  Run *run = verifier->arena.run;
  REQUIRE(run, failed && out);
  Status status = proof ? verify_with_proof(verifier, proof) : verify_unproved(verifier);
  if (status && !stopped_early(status)) return status;

  /* The report's arithmetic polls the run, which would overwrite the message. */
  const char *message = arena_print(&verifier->arena, "%s", dimsat_message(run));
  if (!message) return DIMSAT_NO_MEMORY;
  Report *report;
  TRY(report_new(run, &report));
  report_verdicts(report, verifier);
  if (status) run_fail(run, status, "%s", message);
  status = report_hand_over(report, status, out);
  *failed = *out && any_failed(verifier);
  return status;
}
