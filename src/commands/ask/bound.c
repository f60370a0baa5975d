/* Is a measure at least, or at most, a given number? */
#include "commands/ask/question.h"

#include "encodings/listed/consistency.h"
#include "measures/analysis.h"
#include "measures/teaching/teaching_sets.h"

bool bounds_certificates(const Inquiry *inquiry) {
  return inquiry->question->measure == &CDIM || inquiry->question->measure == &SDIM;
}

static bool asks_at_least(const Inquiry *inquiry) {
  return inquiry->question->bound_kind == DIMSAT_AT_LEAST;
}

/* The least value at which the answer changes. */
static int64_t threshold(const Inquiry *inquiry) {
  return (int64_t)inquiry->bound + !asks_at_least(inquiry);
}

static Answer answer_from_bounds(const Inquiry *inquiry) {
  if (inquiry->result.lower.numerator >= threshold(inquiry))
    return answer_of(asks_at_least(inquiry));
  if (inquiry->result.upper.numerator < threshold(inquiry))
    return answer_of(!asks_at_least(inquiry));
  return ANSWER_UNKNOWN;
}

static Status narrow_measure(Inquiry *inquiry) {
  const Measure *measure = inquiry->question->measure;
  Goal goal = {threshold(inquiry) - 1, threshold(inquiry)};
  Status status = analysis_narrow(&inquiry->analysis, measure, goal);
  inquiry->result = *analysis_result(&inquiry->analysis, measure);
  inquiry->answer = answer_from_bounds(inquiry);

  return inquiry->answer && stopped_early(status) ? DIMSAT_OK : status;
}

/* Some bounds hold by definition, even for a class that has no witness at all. */
static bool holds_without_witness(const Inquiry *inquiry) {
  if (!asks_at_least(inquiry)) return false;
  bool at_least_one = bounds_certificates(inquiry) && class_h_is_everything(inquiry->cls);
  return inquiry->bound <= (size_t)at_least_one;
}

static Status encode_bound(Inquiry *inquiry, Cnf *cnf) {
  Formula *formula = &inquiry->formula;
  if (holds_without_witness(inquiry)) return DIMSAT_OK;
  TRY(inquiry->question->encoding(cnf, inquiry->cls, inquiry->symmetry, formula));
  if (!bounds_certificates(inquiry)) {
    CLAUSE(cnf, formula->bound(formula, inquiry->bound));
    return cnf->status;
  }
  /* With H everything there is no sample, so no certificate matters. */
  size_t narrow = class_h_is_everything(inquiry->cls) ? 0 : inquiry->bound - 1;
  if (inquiry->options.quantified)
    return quantify_small_certificates(formula, narrow, &inquiry->prefix);
  if (!inquiry->narrow)
    TRY(list_small_certificates(&inquiry->arena, &inquiry->cls->targets, narrow, &inquiry->narrow));
  return ban_certificates(formula, inquiry->narrow);
}

static Status decode_teaching_sets(Inquiry *inquiry, Model model) {
  TeachingSets *teaching_sets = &inquiry->result.witness.teaching_sets;
  size_t targets = inquiry->cls->targets.count, widest = 0;
  *teaching_sets = (TeachingSets){NEW(&inquiry->arena, TeachingSet, targets), targets};
  if (!teaching_sets->at) return DIMSAT_NO_MEMORY;
  for (size_t c = 0; c < targets; c++) {
    teaching_sets->at[c].target = c;
    TRY(inquiry_decode_sample(inquiry, model, c, &teaching_sets->at[c].sample));
    widest = MAX(widest, sample_breadth(teaching_sets->at[c].sample, inquiry->cls->words));
  }
  inquiry->result.upper = value_of((int64_t)widest);
  return DIMSAT_OK;
}

static Status decode_witness(Inquiry *inquiry, Model model) {
  Result *result = &inquiry->result;
  *result = *analysis_result(&inquiry->analysis, inquiry->question->measure);
  if (holds_without_witness(inquiry)) return DIMSAT_OK;
  if (result->measure == &NCTD) return decode_teaching_sets(inquiry, model);
  TRY(inquiry_decode_sample(inquiry, model, 0, &inquiry->sample));
  result->witness = result->measure == &VC ? (Witness){.points = inquiry->sample.support}
                                           : (Witness){.sample = inquiry->sample};
  size_t value = sample_breadth(inquiry->sample, inquiry->cls->words);
  if (bounds_certificates(inquiry)) {
    TRY(inquiry_find_narrowest(inquiry));
    result->witness.certificate = inquiry->certificate;
    value = inquiry->certificate.support ? inquiry->upper : 0;
  }
  result->lower = value_of((int64_t)value);
  return DIMSAT_OK;
}

static bool check_witness(Inquiry *inquiry) {
  if (inquiry->answer != ANSWER_YES) return true;
  return answer_from_bounds(inquiry) == ANSWER_YES &&
         inquiry->result.measure->check(&inquiry->arena, inquiry->cls, &inquiry->result);
}

static void explain_bound(Inquiry *inquiry) {
  const Result *result = &inquiry->result;
  Report *report = inquiry->report;
  explain_result(inquiry);
  if (!result->measure) return;
  report_put(report, report_data(report), "lower", json_integer(result->lower.numerator));
  report_put(report, report_data(report), "upper", json_integer(result->upper.numerator));
  if (!inquiry->answer)
    report_print(report, "  %s is in %s\n", result->measure->name, bounds_text(report, result));
}

static Statement state_bound(Inquiry *inquiry) {
  bool from_below = asks_at_least(inquiry) == (inquiry->answer == ANSWER_YES);
  Statement statement = statement_of(&inquiry->result, from_below, !from_below);
  /* The bound that was asked for may be far easier to prove than the best one known. */
  if (!from_below) statement.upper = (size_t)threshold(inquiry) - 1;
  return statement;
}

const Method MEASURE_BOUND = {.answer = narrow_measure,
                              .encode = encode_bound,
                              .decode = decode_witness,
                              .symmetry = symmetry_of_class,
                              .check = check_witness,
                              .explain = explain_bound,
                              .statement = state_bound};
