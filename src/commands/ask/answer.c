/* An answer as a report: a line of text and then the witness, JSON, and a table of one row. */
#include "commands/ask/question.h"

#include "commands/report/witness.h"

enum { WIDEST_ROW = 128, MOST_POINTS = 64 };

const char *inquiry_claim(Inquiry *inquiry, Answer answer) {
  const Question *question = inquiry->question;
  const char *claim = answer == ANSWER_NO ? question->no : question->yes;
  if (!question->bound_kind) return claim;
  return arena_print(&inquiry->arena, "%s %zu", claim, inquiry->asked->bound);
}

void explain_put(Inquiry *inquiry, const char *key, json_t *value) {
  json_t *data = report_data(inquiry->report), *witness = json_object_get(data, "witness");
  if (!json_is_object(witness))
    witness = report_put(inquiry->report, data, "witness", json_object());
  report_put(inquiry->report, witness, key, value);
}

void explain_sample(Inquiry *inquiry, const char *key, const char *title, Sample sample) {
  Report *report = inquiry->report;
  const Class *cls = inquiry->cls;
  const char *text = report_checked(report, sample_text(&inquiry->arena, sample, cls->points));
  const char *named = points_text(report, cls, sample.support, sample.labels, MOST_POINTS);
  report_print(report, "  %s: %s", title, cls->points > WIDEST_ROW ? named : text);
  if (cls->point_names && cls->points <= WIDEST_ROW) report_print(report, " (%s)", named);
  report_print(report, "\n");
  explain_put(inquiry, key, json_string(text));
  inquiry->witness_cell = text;
}

void explain_concept(Inquiry *inquiry, const char *title, size_t hypothesis) {
  Report *report = inquiry->report;
  const Class *cls = inquiry->cls;
  const char *name = cls->concept_names ? cls->concept_names[hypothesis] : NULL;
  const char *row = report_checked(
      report, row_text(&inquiry->arena, rows_at(&cls->hypotheses, hypothesis), cls->points));
  if (title && name)
    report_print(report, "  %s: %s (%s)\n", title, name, row);
  else if (title)
    report_print(report, "  %s: %s\n", title, row);
  explain_put(inquiry, "concept", json_string(row));
  if (name) explain_put(inquiry, "name", json_string(name));
  inquiry->witness_cell = row;
}

void explain_result(Inquiry *inquiry) {
  if (inquiry->answer != ANSWER_YES) return;
  Report *report = inquiry->report;
  const Witness *witness = &inquiry->result.witness;
  report_witness(report, inquiry->cls, &inquiry->result);
  report_put(report, report_data(report), "witness",
             witness_data(report, inquiry->cls, &inquiry->result));
  if (witness->sample.support)
    inquiry->witness_cell =
        report_checked(report, sample_text(&inquiry->arena, witness->sample, inquiry->cls->points));
  else if (witness->points)
    inquiry->witness_cell = points_text(report, inquiry->cls, witness->points, NULL, NONE);
}

static json_t *amount_data(size_t amount) {
  return amount == NONE ? json_string("infinite") : json_integer((json_int_t)amount);
}

static const char *amount_text(Inquiry *inquiry, size_t amount) {
  if (amount == NONE) return "infinite";
  return report_checked(inquiry->report, arena_print(&inquiry->arena, "%zu", amount));
}

/* Returns the value, or the bounds on it. */
static const char *report_value(Inquiry *inquiry) {
  Report *report = inquiry->report;
  json_t *data = report_data(report);
  bool exact = inquiry->lower == inquiry->upper;
  const char *lower = amount_text(inquiry, inquiry->lower);
  const char *upper = amount_text(inquiry, inquiry->upper);
  const char *value =
      exact ? lower
            : report_checked(report, arena_print(&inquiry->arena, "[%s, %s]", lower, upper));
  report_put(report, data, "value", exact ? amount_data(inquiry->lower) : json_null());
  report_put(report, data, "lower", amount_data(inquiry->lower));
  report_put(report, data, "upper", amount_data(inquiry->upper));
  report_print(report, "%s %s %s\n", inquiry->question->yes, exact ? "=" : "is in", value);
  return value;
}

static const char *report_verdict(Inquiry *inquiry) {
  static const char *const OPENINGS[] = {"unknown whether", "yes:", "no:"};
  static const char *const WORDS[] = {"unknown", "yes", "no"};
  report_print(inquiry->report, "%s %s\n", OPENINGS[inquiry->answer],
               report_checked(inquiry->report, inquiry_claim(inquiry, inquiry->answer)));
  return WORDS[inquiry->answer];
}

static void report_row(Inquiry *inquiry, const char *answer) {
  Report *report = inquiry->report;
  report_text_cell(report, "question");
  report_text_cell(report, "answer");
  report_text_cell(report, "witness");
  report_end_row(report);
  report_text_cell(report, "%s", report_checked(report, inquiry_claim(inquiry, ANSWER_YES)));
  report_text_cell(report, "%s", answer);
  report_text_cell(report, "%s", inquiry->witness_cell ? inquiry->witness_cell : "");
  report_end_row(report);
}

Status inquiry_report(Inquiry *inquiry, Report **out) {
  TRY(report_new(inquiry->run, out));
  Report *report = inquiry->report = *out;
  json_t *data = report_data(report);
  report_put(report, data, "answer",
             inquiry->answer ? json_boolean(inquiry->answer == ANSWER_YES) : json_null());
  const char *answer = inquiry->question->no ? report_verdict(inquiry) : report_value(inquiry);
  report_put(report, data, "witness", json_null());
  inquiry->method->explain(inquiry);
  report_row(inquiry, answer);
  return DIMSAT_OK;
}
