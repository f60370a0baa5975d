/* A question as a file for another solver, and that solver's output as an answer. Decoding writes
 * the formula once more, to nowhere, so that it knows what the variables mean. */
#include "commands/ask/answer.h"
#include "commands/ask/header.h"
#include "commands/ask/solve.h"

static bool has_lower_formula(const Measure *measure) {
  return measure->cnf && !measure->cnf->at_most;
}
static bool has_upper_formula(const Measure *measure) {
  return measure->cnf && measure->cnf->at_most;
}
static bool is_quantifiable(const Measure *measure) {
  return measure->cnf && measure->cnf->quantifiable;
}

/* NULL when out of memory. */
static const char *names_where(Inquiry *inquiry, bool (*has)(const Measure *measure)) {
  MeasureList list = measures_where(has);
  return measure_list_text(&inquiry->arena, &list);
}

static Status refuse_bound(Inquiry *inquiry) {
  const char *from_below = names_where(inquiry, has_lower_formula);
  const char *from_above = names_where(inquiry, has_upper_formula);
  if (!from_below || !from_above) return DIMSAT_NO_MEMORY;
  return run_fail(inquiry->run, DIMSAT_INVALID,
                  "no formula states %s %zu; there are formulas for %s with --at-least, and for %s "
                  "with --at-most",
                  inquiry->question.yes, inquiry->asked->bound, from_below, from_above);
}

static Status refuse_quantifiers(Inquiry *inquiry) {
  const char *names = names_where(inquiry, is_quantifiable);
  if (!names) return DIMSAT_NO_MEMORY;
  return run_fail(inquiry->run, DIMSAT_INVALID,
                  "only %s need quantifiers; leave out --format qdimacs", names);
}

static Status require_formula(Inquiry *inquiry) {
  const Measure *measure = inquiry->question.measure;
  if (question_is_for_value(&inquiry->question))
    return run_fail(inquiry->run, DIMSAT_INVALID,
                    "a formula answers yes or no: use fits with -m, or certificate with --breadth");
  if (!inquiry->method->encode && measure) return refuse_bound(inquiry);
  if (!inquiry->method->encode)
    return run_fail(inquiry->run, DIMSAT_INVALID,
                    "of the questions in the symbolic encoding, only fits is a plain CNF");
  if (measure && inquiry->asked->encoding == DIMSAT_SYMBOLIC)
    return run_fail(inquiry->run, DIMSAT_INVALID,
                    "the formula for a measure lists the class; leave out --encoding symbolic");
  bool has_quantified_form = measure && is_quantifiable(measure);
  if (inquiry->options.quantified && !has_quantified_form) return refuse_quantifiers(inquiry);
  return DIMSAT_OK;
}

static Status write_formula(void *context, Cnf *cnf) {
  Inquiry *inquiry = context;
  return inquiry->method->encode(inquiry, cnf);
}

static Status prepare(Inquiry *inquiry, const DimsatCnfOptions *options, Export *out) {
  inquiry->options = *options;
  *out = (Export){.write = write_formula,
                  .context = inquiry,
                  .prefix = options->quantified ? &inquiry->prefix : NULL,
                  .shuffle = options->shuffle,
                  .seed = options->seed};
  DimsatEncoding encoding = inquiry->asked->encoding;
  TRY(inquiry_read(inquiry, encoding == DIMSAT_CHOOSE ? DIMSAT_LISTED : encoding));
  TRY(require_formula(inquiry));
  if (inquiry->fitted) return DIMSAT_OK;
  TRY(inquiry_list(inquiry, inquiry->description.m, inquiry->description.M));
  /* No time limit, which would make the bytes depend on the machine. */
  return options->break_symmetry ? inquiry_find_symmetry(inquiry, 0) : DIMSAT_OK;
}

static Status export_to(Inquiry *inquiry, const DimsatCnfOptions *options, FILE *stream) {
  Export export;
  TRY(prepare(inquiry, options, &export));
  TRY(formula_header(inquiry, &export.header));
  return dimacs_write(inquiry->run, &export, stream);
}

Status dimsat_cnf_write(const Description *description, const DimsatQuestion *question,
                        const DimsatCnfOptions *options, FILE *stream) {
  if (!description) return DIMSAT_INVALID;
  REQUIRE(description->run, question_is_well_formed(question) && options && stream);
  Inquiry inquiry = inquiry_open(description, question);
  Status status = export_to(&inquiry, options, stream);
  inquiry_close(&inquiry);
  return status;
}

static Status take_model(Inquiry *inquiry, Model model, const char *path) {
  bool is_valid;
  TRY(inquiry->method->decode(inquiry, model));
  TRY(inquiry_check(inquiry, &is_valid));
  if (is_valid) return DIMSAT_OK;
  return run_fail(inquiry->run, DIMSAT_INVALID, "%s: the assignment describes no valid witness",
                  path);
}

static Status decode_file(Inquiry *inquiry, const DimsatCnfOptions *options, const char *path,
                          Report **out) {
  Export export;
  Solved solved;
  Model model;
  TRY(prepare(inquiry, options, &export));
  TRY(dimacs_read_answer(&inquiry->arena, &export, path, &solved, &model));
  inquiry->is_decoded = true;
  if (solved != SOLVED_UNKNOWN) inquiry->answer = answer_of(solved == SOLVED_SAT);
  if (solved == SOLVED_SAT) TRY(take_model(inquiry, model, path));
  TRY(inquiry_report(inquiry));
  Report *report = inquiry->report;
  report_put(report, report_data(report), "checked", json_boolean(solved == SOLVED_SAT));
  if (solved == SOLVED_UNSAT)
    report_print(report, "  (the solver's verdict, which is not checked)\n");
  return report_hand_over(report, DIMSAT_OK, out);
}

Status dimsat_cnf_decode(const Description *description, const DimsatQuestion *question,
                         const DimsatCnfOptions *options, const char *path, Report **out) {
  CLEAR_OUTPUT(out);
  if (!description) return DIMSAT_INVALID;
  REQUIRE(description->run, question_is_well_formed(question) && options && path && out);
  Inquiry inquiry = inquiry_open(description, question);
  Status status = decode_file(&inquiry, options, path, out);
  inquiry_close(&inquiry);
  return status;
}
