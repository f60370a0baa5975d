/* The report of `verify`: each verdict, the sides of its comparisons, and the witnesses. */
#include "commands/verify/verifier.h"

#include "commands/report/result.h"
#include "commands/report/witness.h"

enum { SHOWN_POINTS = 40 };

typedef struct {
  Report *report;
  Subject *subject;
  bool explained[MEASURE_COUNT]; /* by result: a witness is shown once for a class */
} Page;

static const char *node_text(Report *report, const Claim *claim, const Node *node) {
  return report_checked(report, arena_print(report_arena(report), "%.*s", NODE_TEXT(claim, node)));
}

static const char *end_text(Report *report, const Interval *value, bool upper) {
  return report_checked(report, interval_end_text(report_arena(report), value, upper));
}

static const char *side_text(Report *report, const Interval *value) {
  if (!value->known) return "unknown";
  const char *lower = end_text(report, value, false), *upper = end_text(report, value, true);
  if (!strcmp(lower, upper)) return lower;
  return report_checked(report, arena_print(report_arena(report), "[%s, %s]", lower, upper));
}

static json_t *end_data(Report *report, const Interval *value, bool upper) {
  if (!value->known) return json_null();
  mpq_srcptr end = upper ? value->upper : value->lower;
  if (!mpz_cmp_ui(mpq_denref(end), 1) && mpz_fits_slong_p(mpq_numref(end)))
    return json_integer(mpz_get_si(mpq_numref(end)));
  return json_string(end_text(report, value, upper));
}

static json_t *side_data(Report *report, const Interval *value) {
  bool exact =
      value->known && !strcmp(end_text(report, value, false), end_text(report, value, true));
  return json_pack("{so so so}", "value", exact ? end_data(report, value, false) : json_null(),
                   "lower", end_data(report, value, false), "upper", end_data(report, value, true));
}

static json_t *verdict_data(Verdict verdict) {
  return verdict ? json_boolean(verdict == VERDICT_TRUE) : json_null();
}

static const char *verdict_text(Verdict verdict) {
  return !verdict ? "undecided" : verdict == VERDICT_TRUE ? "true" : "false";
}

static void add_comparison(Report *report, json_t *list, const Check *check, const Node *node) {
  const char *text = node_text(report, check->claim, node);
  Verdict verdict = check->evaluator->visits[node->index].verdict;
  const Interval *left = evaluator_peek(check->evaluator, node->left);
  const Interval *right = evaluator_peek(check->evaluator, node->right);
  report_print(report, "  ");
  if (node != check->claim->root) report_print(report, "%s is %s: ", text, verdict_text(verdict));
  report_print(report, "left %s, right %s\n", side_text(report, left), side_text(report, right));
  report_append(report, list,
                json_pack("{ss so so so}", "comparison", text, "holds", verdict_data(verdict),
                          "left", side_data(report, left), "right", side_data(report, right)));
}

static void add_subdomain(Page *page, json_t *list, const Check *check, const Node *node) {
  Report *report = page->report;
  const Class *cls = page->subject->cls;
  const Word *witness = check->evaluator->sweeps[node->index].witness;
  const char *text = node_text(report, check->claim, node->left);
  const Interval *value = &check->evaluator->best[node->index];
  report_print(report, "  %s is %s on the subdomain %s\n", text, side_text(report, value),
               points_text(report, cls, witness, NULL, SHOWN_POINTS));
  json_t *entry = report_append(report, list, json_pack("{ss}", "expression", text));
  json_t *names = report_put(report, entry, "subdomain", json_array());
  FOR_EACH_BIT (x, witness, cls->words)
    report_append(
        report, names,
        json_string(report_checked(report, class_point_name(report_arena(report), cls, x))));
}

static void add_measure(Page *page, json_t *measures, const Measure *measure) {
  Report *report = page->report;
  Analysis *analysis = &page->subject->analysis;
  const Result *result = analysis_result(analysis, measure);
  report_put(report, measures, measure->name, result_data(report, analysis->cls, result));
  bool *explained = &page->explained[result - analysis->results];
  if (*explained) return;
  *explained = true;
  report_print(report, "  %s %s %s\n", measure->name, result_exact(result) ? "=" : "is in",
               bounds_text(report, result));
  report_witness(report, analysis->cls, result);
}

static void add_evidence(Page *page, json_t *entry, const Check *check) {
  Report *report = page->report;
  const Claim *claim = check->claim;
  json_t *comparisons = report_put(report, entry, "comparisons", json_array());
  json_t *subdomains = report_put(report, entry, "subdomains", json_array());
  json_t *measures = report_put(report, entry, "measures", json_object());
  for (size_t i = 0; i < claim->nodes.count; i++)
    if (check->evaluator->visits[i].visited)
      add_comparison(report, comparisons, check, claim->nodes.at[i]);
  for (size_t i = 0; i < claim->nodes.count; i++)
    if (page->subject->cls && check->evaluator->sweeps[i].witness)
      add_subdomain(page, subdomains, check, claim->nodes.at[i]);
  Word uses = check_variables(check);
  FOR_EACH_BIT (index, &uses, 1)
    if (claim->variables[index].measure)
      add_measure(page, measures, claim->variables[index].measure);
}

static const char *outcome(const Check *check) {
  if (!check->verdict) return "undecided";
  if (check_failed(check)) return "FAILED";
  return check->expected ? "holds" : "refuted";
}

static void add_row(Report *report, const char *const cells[4]) {
  for (size_t i = 0; i < 4; i++) report_text_cell(report, "%s", cells[i]);
  report_end_row(report);
}

static void add_check(Page *page, json_t *list, const Check *check) {
  Report *report = page->report;
  const char *label = page->subject->label, *text = check->claim->text;
  report_print(report, "%s: %s%s\n", outcome(check), text,
               !check_failed(check) ? ""
               : check->expected    ? " is false"
                                    : " is true, but stands under refutes");
  json_t *entry = report_append(report, list,
                                json_pack("{ss so sb so?}", "claim", text, "holds",
                                          verdict_data(check->verdict), "expected", check->expected,
                                          "class", json_string(label)));
  add_evidence(page, entry, check);
  add_row(report, (const char *[]){label, text, verdict_text(verdict_of(check->expected)),
                                   verdict_text(check->verdict)});
}

Status verifier_report(DimsatVerifier *verifier, Report **out) {
  TRY(report_new(verifier->arena.run, out));
  Report *report = *out;
  json_t *list = report_put(report, report_data(report), "claims", json_array());
  add_row(report, (const char *[]){"class", "claim", "expected", "verdict"});
  size_t failed = 0, undecided = 0;
  for (size_t i = 0; i < verifier->subjects.count; i++) {
    Page page = {.report = report, .subject = verifier->subjects.at[i]};
    const Class *cls = page.subject->cls;
    report_print(report, "%s%s%s\n", page.subject->label, cls && cls->name ? ": " : "",
                 cls && cls->name ? cls->name : "");
    for (size_t j = 0; j < page.subject->checks.count; j++) {
      const Check *check = &page.subject->checks.at[j];
      add_check(&page, list, check);
      failed += check_failed(check);
      undecided += !check->verdict;
    }
    report_print(report, "\n");
  }
  report_print(report, "%zu verified, %zu failed, %zu undecided\n",
               verifier->checks - failed - undecided, failed, undecided);
  return DIMSAT_OK;
}
