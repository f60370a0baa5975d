#include "commands/ask/question.h"
#include "measures/statement.h"

static Status require_proof(Inquiry *inquiry) {
  if (!inquiry->method->statement)
    return run_fail(inquiry->run, DIMSAT_INVALID, "there are no proofs for %s",
                    inquiry->method == inquiry->question->listed ? inquiry->question->name
                                                                 : "the symbolic encoding");
  const Measure *measure = inquiry->question->measure;
  return measure ? proof_require(inquiry->run, measure) : DIMSAT_OK;
}

static Status find_answer(Inquiry *inquiry) {
  const Method *method = inquiry->method;
  const Description *description = &inquiry->description;
  /* `size` picks its own bounds. A question that fitting can answer is about C, so H is not listed.
   */
  if (method == inquiry->question->listed && method != &LEAST_SIZE)
    TRY(inquiry_list(inquiry, description->m, inquiry->fitted ? UNSET : description->M));
  bool by_sat = inquiry->run->settings.engine == DIMSAT_ENGINE_SAT && method->answer_by_sat;
  return (by_sat ? method->answer_by_sat : method->answer)(inquiry);
}

static Status prove_answer(Inquiry *inquiry, const char *path) {
  Statement statement = inquiry->method->statement(inquiry);
  return proof_write(&inquiry->analysis, &statement, 1, path);
}

static Status ask(Inquiry *inquiry, const char *proof_path, Report **out) {
  DimsatEncoding encoding = inquiry->asked->encoding;
  Status status = inquiry_read(inquiry, proof_path && !encoding ? DIMSAT_LISTED : encoding);
  if (!status && proof_path) status = require_proof(inquiry);
  if (!status) status = find_answer(inquiry);
  if (status && (!stopped_early(status) || !inquiry->method)) return status;
  if (!inquiry->question->no && inquiry->lower == inquiry->upper)
    inquiry->answer = answer_of(inquiry->lower != NONE);
  if (inquiry->method->check && !inquiry->method->check(inquiry))
    return run_fail(inquiry->run, DIMSAT_BUG, "internal error: the witness for %s failed its check",
                    inquiry->question->name);
  if (!status && proof_path) status = prove_answer(inquiry, proof_path);
  if (!status || stopped_early(status)) TRY(inquiry_report(inquiry, out));
  return status;
}

Status dimsat_ask(const Description *description, const DimsatQuestion *question,
                  const char *proof_path, Report **out) {
  *out = NULL;
  Inquiry inquiry = inquiry_open(description, question);
  Status status = ask(&inquiry, proof_path, out);
  inquiry_close(&inquiry);
  return proof_path ? proof_missed(description->run, status) : status;
}
