/* dimsat_ask: read the question, answer it, check the witness, prove the answer, and report. */
#include "commands/ask/answer.h"

static Status require_proof(const Inquiry *inquiry) {
  const AskQuestion *question = &inquiry->question;
  if (question->measure) return proof_require(inquiry->run, question->measure);
  if (inquiry->method->statement) return DIMSAT_OK;
  bool is_listed = inquiry->method == question->listed;
  return run_fail(inquiry->run, DIMSAT_INVALID, "there are no proofs for %s",
                  is_listed ? question->name : "the symbolic encoding");
}

static Status find_answer(Inquiry *inquiry) {
  const AskMethod *method = inquiry->method;
  const Description *description = &inquiry->description;
  if (method == inquiry->question.listed && !method->lists_by_size) {
    /* A question that fitting could answer is about C alone, so H is not listed for it. */
    long M = inquiry->fitted ? UNSET : description->M;
    TRY(inquiry_list(inquiry, description->m, M));
  }
  bool by_sat = inquiry->run->settings.engine == DIMSAT_ENGINE_SAT && method->answer_by_sat;
  return by_sat ? method->answer_by_sat(inquiry) : method->answer(inquiry);
}

static Status check_answer(Inquiry *inquiry) {
  if (question_is_for_value(&inquiry->question) && inquiry->lower == inquiry->upper)
    inquiry->answer = answer_of(inquiry->lower != NONE);
  bool is_valid;
  TRY(inquiry_check(inquiry, &is_valid));
  if (is_valid) return DIMSAT_OK;
  return run_fail(inquiry->run, DIMSAT_BUG, "internal error: the witness for %s failed its check",
                  inquiry->question.name);
}

/* Sets `is_checked` if what the inquiry holds may be reported. */
static Status answer_and_prove(Inquiry *inquiry, const char *proof_path, bool *is_checked) {
  DimsatOutput *proof = NULL;
  Status status = proof_path ? dimsat_output_open(inquiry->run, proof_path, &proof) : DIMSAT_OK;
  if (!status) status = find_answer(inquiry);
  if (!status || stopped_early(status)) {
    Status checked = check_answer(inquiry);
    *is_checked = !checked;
    if (checked) status = checked;
  }
  if (!status && proof) {
    Statement statement = inquiry->method->statement(inquiry);
    status = proof_print(&inquiry->analysis, &statement, 1, dimsat_output_stream(proof));
  }
  return dimsat_output_close(proof, status);
}

static Status ask(Inquiry *inquiry, const char *proof_path, Report **out) {
  DimsatEncoding encoding = inquiry->asked->encoding;
  if (proof_path && encoding == DIMSAT_CHOOSE) encoding = DIMSAT_LISTED;
  TRY(inquiry_read(inquiry, encoding));
  if (proof_path) TRY(require_proof(inquiry));
  const Measure *measure = inquiry->question.measure;
  inquiry->class_use.sparse_will_do = measure && measure->takes_sparse && !proof_path;
  bool is_checked = false;
  Status status = answer_and_prove(inquiry, proof_path, &is_checked);
  if (proof_path) status = proof_missed(inquiry->run, status);
  if (!is_checked) return status;
  TRY(inquiry_report(inquiry));
  return report_hand_over(inquiry->report, status, out);
}

Status dimsat_ask(const Description *description, const DimsatQuestion *question,
                  const char *proof_path, Report **out) {
  CLEAR_OUTPUT(out);
  if (!description) return DIMSAT_INVALID;
  REQUIRE(description->run, question_is_well_formed(question) && out);
  Inquiry inquiry = inquiry_open(description, question);
  inquiry.wants_proof = proof_path != NULL;
  Status status = ask(&inquiry, proof_path, out);
  inquiry_close(&inquiry);
  return status;
}
