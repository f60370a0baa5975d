/* The keys are those of docs/claims.md. */
#include "commands/verify/report.h"

#include "base/text.h"
#include "commands/report/claim_latex.h"
#include "commands/report/naming.h"
#include "commands/report/result.h"
#include "commands/report/verdict.h"

/* Of a subdomain, in the prose: about two lines. The data has them all. */
enum { SHOWN_POINTS = 40 };

/* The part of the report that is about one class. */
typedef struct {
  Report *report;
  CheckedClass *checked;
  MeasureList explained; /* a witness is shown once for a class */
} ClassSection;

static const char *node_text(Report *report, const Claim *claim, const ClaimNode *node) {
  return report_text(report, "%.*s", NODE_TEXT(claim, node));
}

static const char *verdict_text(DimsatVerdict verdict) {
  if (verdict_is_open(verdict)) return "undecided";
  return verdict == DIMSAT_VERDICT_TRUE ? "true" : "false";
}

static ShownBounds shown_interval(Report *report, const Interval *value) {
  if (!value->known) return (ShownBounds){0};
  Arena *arena = report_arena(report);
  return (ShownBounds){.lower = report_checked(report, interval_end_text(arena, value, false)),
                       .upper = report_checked(report, interval_end_text(arena, value, true))};
}

/* A stop only leaves the side wider, but an allocation that fails fails the report. */
static ShownBounds shown_side(Report *report, Evaluator *evaluator, const ClaimNode *side) {
  const Interval *value;
  Status status = evaluator_peek(evaluator, side, &value);
  if (status == DIMSAT_NO_MEMORY && !run_poll(evaluator->analysis->run))
    report_checked(report, NULL);
  return shown_interval(report, value);
}

static void add_comparison(Report *report, json_t *list, const ClaimCheck *check,
                           const ClaimNode *node) {
  const char *text = node_text(report, check->claim, node);
  DimsatVerdict verdict = check->evaluator->visits[node->index].verdict;
  ShownBounds left = shown_side(report, check->evaluator, node->left);
  ShownBounds right = shown_side(report, check->evaluator, node->right);
  const char *sides =
      report_text(report, "left %s, right %s", shown_text(report, left), shown_text(report, right));
  bool is_kind = node_is_kind(check->claim, node);
  if (node != check->claim->root)
    report_print(report, "  %s is %s%s%s\n", text, verdict_text(verdict), is_kind ? "" : ": ",
                 is_kind ? "" : sides);
  else if (!is_kind)
    report_print(report, "  %s\n", sides);

  json_t *entry = report_append(report, list, json_object());
  report_put(report, entry, "comparison", json_string(text));
  report_put(report, entry, "holds", verdict_data(verdict));
  shown_put(report, report_put(report, entry, "left", json_object()), left);
  shown_put(report, report_put(report, entry, "right", json_object()), right);
}

static void add_subdomain(ClassSection *section, json_t *list, const ClaimCheck *check,
                          const ClaimNode *max_subdomain) {
  Report *report = section->report;
  const Class *cls = evaluator_analysis(check->evaluator, max_subdomain->duals)->cls;
  const SubdomainMaximum *maximum = &check->evaluator->maxima[max_subdomain->index];
  const char *text = node_text(report, check->claim, max_subdomain->left);
  const char *value = shown_text(report, shown_interval(report, maximum->largest));
  report_print(report, "  %s is %s on the subdomain %s\n", text, value,
               points_text(report, cls, maximum->witness, NULL, SHOWN_POINTS));

  json_t *entry = report_append(report, list, json_object());
  report_put(report, entry, "expression", json_string(text));
  json_t *names = report_put(report, entry, "subdomain", json_array());
  FOR_EACH_BIT (x, maximum->witness, cls->words) {
    const char *name = report_checked(report, class_point_name(report_arena(report), cls, x));
    report_append(report, names, json_string(name));
  }
}

/* Names the measure that a bound follows from, if it is not the result's own. */
static void print_origin(Report *report, const Result *result, const Measure *origin,
                         const char *side) {
  if (origin == result->measure) return;
  report_print(report, "  the %s bound on %s follows from %s\n", side, result->measure->name,
               origin->name);
}

/* "vc", or "dual(vc)". */
static const char *variable_text(Report *report, ClaimVariable variable) {
  const char *text = variable.name;
  for (size_t i = 0; i < variable.duals; i++) text = report_text(report, "dual(%s)", text);
  return text;
}

static void add_measure(ClassSection *section, json_t *measures, const ClaimCheck *check,
                        ClaimVariable variable) {
  Report *report = section->report;
  Analysis *analysis = evaluator_analysis(check->evaluator, variable.duals);
  if (!analysis) return;
  const Measure *measure = variable.measure;
  const char *name = variable_text(report, variable);
  const Result *result = analysis_result(analysis, measure);
  json_t *entry = report_put(report, measures, name, result_data(report, analysis->cls, result));
  if (check->evaluator->uses_inequalities) {
    ImpliedBounds implied = analysis_implied(analysis, measure);
    shown_put(report, entry, shown_bounds(report, implied.lower, implied.upper));
    report_put_origins(report, entry, result, implied);
    print_origin(report, result, implied.lower_from, "lower");
    print_origin(report, result, implied.upper_from, "upper");
  }
  if (!variable.duals) {
    if (measure_list_has(&section->explained, measure)) return;
    measure_list_add(&section->explained, measure);
  }
  ShownBounds own = shown_bounds(report, result->lower, result->upper);
  if (!measure->is_kind) report_print(report, "  %s\n", shown_within(report, name, own));
  report_witness(report, analysis->cls, result);
}

static void add_evidence(ClassSection *section, json_t *entry, const ClaimCheck *check) {
  Report *report = section->report;
  const Claim *claim = check->claim;
  const Evaluator *evaluator = check->evaluator;
  json_t *comparisons = report_put(report, entry, "comparisons", json_array());
  json_t *subdomains = report_put(report, entry, "subdomains", json_array());
  json_t *measures = report_put(report, entry, "measures", json_object());
  for (size_t i = 0; i < claim->nodes.count; i++)
    if (evaluator->visits[i].visited && op_is_comparison(claim->nodes.at[i]->op))
      add_comparison(report, comparisons, check, claim->nodes.at[i]);
  for (size_t i = 0; i < claim->nodes.count; i++)
    if (evaluator->maxima[i].witness) add_subdomain(section, subdomains, check, claim->nodes.at[i]);
  Word variables = evaluator_visited_variables(evaluator);
  FOR_EACH_BIT (index, &variables, 1) {
    ClaimVariable variable = claim->variables[index];
    if (variable.measure) add_measure(section, measures, check, variable);
  }
}

static void print_outcome(Report *report, const ClaimCheck *check) {
  const char *text = check->claim->text;
  if (verdict_is_open(check->verdict))
    report_print(report, "undecided: %s\n", text);
  else if (!check_failed(check))
    report_print(report, "%s: %s\n", check->expected ? "holds" : "refuted", text);
  else
    report_print(report, "FAILED: %s is %s\n", text,
                 check->expected ? "false" : "true, but stands under refutes");
}

/* In LaTeX one column of outcomes stands for both the expected and the actual verdict. */
static void add_table_header(Report *report) {
  report_text_cell(report, "class");
  report_text_cell(report, "claim");
  report_text_cell(report, "expected");
  report_column_is_redundant(report);
  report_text_cell(report, "verdict");
  report_end_row(report);
}

static const char *outcome_latex(const ClaimCheck *check) {
  if (verdict_is_open(check->verdict)) return "undecided";
  if (!check_failed(check)) return check->expected ? "holds" : "refuted";
  return check->expected ? "\\textbf{fails}" : "\\textbf{holds, unexpectedly}";
}

static void add_table_row(Report *report, const char *label, const ClaimCheck *check) {
  report_text_cell(report, "%s", label);
  report_text_cell(report, "%s", check->claim->text);
  report_cell_in_latex(report, claim_latex(report, check->claim));
  report_text_cell(report, "%s", verdict_text(verdict_of(check->expected)));
  report_text_cell(report, "%s", verdict_text(check->verdict));
  report_cell_in_latex(report, outcome_latex(check));
  report_end_row(report);
}

static void add_check(ClassSection *section, json_t *list, const ClaimCheck *check) {
  Report *report = section->report;
  const char *label = section->checked->label;
  const char *text = check->claim->text;
  print_outcome(report, check);
  json_t *entry = report_append(report, list, json_object());
  report_put(report, entry, "claim", json_string(text));
  report_put(report, entry, "holds", verdict_data(check->verdict));
  report_put(report, entry, "expected", json_boolean(check->expected));
  /* A path need not be UTF-8, as a JSON string must. */
  bool is_text = text_check(report_arena(report)->run, label) == DIMSAT_OK;
  report_put(report, entry, "class", is_text ? json_string(label) : json_null());
  add_evidence(section, entry, check);
  add_table_row(report, label, check);
}

static void print_heading(Report *report, const CheckedClass *checked) {
  report_print(report, "%s", checked->label);
  if (checked->cls && checked->cls->name) report_print(report, ": %s", checked->cls->name);
  report_print(report, "\n");
}

void report_verdicts(Report *report, DimsatVerifier *verifier) {
  json_t *list = report_put(report, report_data(report), "claims", json_array());
  add_table_header(report);
  size_t failed = 0;
  size_t undecided = 0;
  for (size_t i = 0; i < verifier->classes.count; i++) {
    CheckedClass *checked = verifier->classes.at[i];
    ClassSection section = {.report = report, .checked = checked};
    print_heading(report, checked);
    for (size_t j = 0; j < checked->checks.count; j++) {
      const ClaimCheck *check = &checked->checks.at[j];
      add_check(&section, list, check);
      failed += check_failed(check);
      undecided += verdict_is_open(check->verdict);
    }
    report_print(report, "\n");
  }
  size_t verified = verifier->check_count - failed - undecided;
  report_print(report, "%zu verified, %zu failed, %zu undecided\n", verified, failed, undecided);
}
