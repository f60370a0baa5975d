/* Is a measure at least, or at most, a given number? The measure's own search runs until its bounds
 * lie on one side of that number. */
#include "commands/ask/answer.h"

#include "commands/report/layout.h"
#include "commands/report/result.h"

static bool asks_at_least(const Inquiry *inquiry) {
  return inquiry->question.bound_kind == DIMSAT_AT_LEAST;
}

static Goal goal_of(const Inquiry *inquiry) {
  int64_t k = (int64_t)inquiry->bound;
  if (asks_at_least(inquiry)) return (Goal){.floor = k - 1, .ceiling = k};
  return (Goal){.floor = k, .ceiling = k + 1};
}

static AskAnswer answer_between(const Inquiry *inquiry, Value lower, Value upper) {
  Value k = value_of((int64_t)inquiry->bound);
  if (asks_at_least(inquiry)) {
    if (value_compare(lower, k) >= 0) return ASK_YES;
    if (value_compare(upper, k) < 0) return ASK_NO;
  } else {
    if (value_compare(upper, k) <= 0) return ASK_YES;
    if (value_compare(lower, k) > 0) return ASK_NO;
  }
  return ASK_UNKNOWN;
}

/* What follows from the measure's own result, and so is backed by its witness. */
static AskAnswer own_answer(const Inquiry *inquiry) {
  return answer_between(inquiry, inquiry->result.lower, inquiry->result.upper);
}

static void rest_on_own_bounds(Inquiry *inquiry) {
  const Result *result = &inquiry->result;
  inquiry->implied = (ImpliedBounds){.lower = result->lower,
                                     .upper = result->upper,
                                     .lower_from = result->measure,
                                     .upper_from = result->measure};
}

static Status narrow_measure(Inquiry *inquiry) {
  const Measure *measure = inquiry->question.measure;
  Status status = analysis_narrow(&inquiry->analysis, measure, goal_of(inquiry));
  if (status && !stopped_early(status)) return status;
  inquiry->result = *analysis_result(&inquiry->analysis, measure);
  if (own_answer(inquiry))
    rest_on_own_bounds(inquiry);
  else
    inquiry->implied = analysis_implied(&inquiry->analysis, measure);
  inquiry->answer = answer_between(inquiry, inquiry->implied.lower, inquiry->implied.upper);
  assert(status || own_answer(inquiry));
  /* A lack of memory may have cost the witness, and a proof needs the run to go on. */
  bool is_done = inquiry->answer && status != DIMSAT_NO_MEMORY && !inquiry->wants_proof;
  return is_done ? DIMSAT_OK : status;
}

static Statement state_bound(const Inquiry *inquiry) {
  bool from_below = asks_at_least(inquiry) == (inquiry->answer == ASK_YES);
  Statement statement = statement_of(&inquiry->result, from_below, !from_below);
  /* The bound that was asked for may be far easier to prove than the best one known. */
  if (!from_below) statement.upper = (size_t)goal_of(inquiry).floor;
  return statement;
}

static void put_bounds(Inquiry *inquiry, ShownBounds bounds) {
  Report *report = inquiry->report;
  json_t *data = shown_put(report, report_data(report), bounds);
  json_object_del(data, "value"); /* that is for the questions that ask for one */
  report_put_origins(report, data, &inquiry->result, inquiry->implied);
}

/* A measure's witness may be for the other side than the answer, so it stands under its bounds. */
static void explain_bounds(Inquiry *inquiry, bool in_text) {
  Report *report = inquiry->report;
  ShownBounds bounds = shown_bounds(report, inquiry->implied.lower, inquiry->implied.upper);
  put_bounds(inquiry, bounds);
  report_put(report, report_data(report), "engine", json_string(result_engine(&inquiry->result)));
  if (!in_text) return;
  report_print(report, "  %s\n", shown_within(report, inquiry->question.name, bounds));
  layout_origins(report, report_data(report));
}

static void explain_with_bounds(Inquiry *inquiry) {
  if (!inquiry->result.measure) return;
  explain_bounds(inquiry, true);
  explain_result(inquiry);
}

const AskMethod MEASURE_BOUND = {
    .answer = narrow_measure, .explain = explain_with_bounds, .statement = state_bound};

/* ---- The bound that the measure's formula states. A model is a witness for "yes". */

static Status find_symmetry(Inquiry *inquiry, double seconds, SymmetryGroup *out) {
  return measure_symmetry(&inquiry->arena, inquiry->cls, inquiry->question.measure, seconds, out);
}

static Status encode_bound(Inquiry *inquiry, Cnf *cnf) {
  return bound_formula_write(&inquiry->bound_formula, cnf);
}

static Status decode_witness(Inquiry *inquiry, Model model) {
  TRY(bound_formula_decode(&inquiry->bound_formula, model, &inquiry->result));
  rest_on_own_bounds(inquiry);
  return DIMSAT_OK;
}

/* The analysis has checked any witness of its own. */
static bool check_witness(const Inquiry *inquiry, Arena *scratch) {
  if (!inquiry->is_decoded || inquiry->answer != ASK_YES) return true;
  if (own_answer(inquiry) != ASK_YES) return false;
  return inquiry->result.measure->check(scratch, inquiry->cls, &inquiry->result);
}

static void explain_yes(Inquiry *inquiry) {
  if (!inquiry->result.measure) return;
  AskAnswer own = own_answer(inquiry);
  explain_bounds(inquiry, own == ASK_UNKNOWN);
  if (own == ASK_YES) explain_result(inquiry);
}

const AskMethod MEASURE_BOUND_WITH_FORMULA = {.answer = narrow_measure,
                                              .encode = encode_bound,
                                              .decode = decode_witness,
                                              .symmetry = find_symmetry,
                                              .check = check_witness,
                                              .explain = explain_yes,
                                              .statement = state_bound};
