/* Is there a 1-sphere of this size, and is this sample a centre? */
#include "commands/ask/answer.h"
#include "commands/ask/solve.h"

#include "class/centre.h"
#include "commands/report/naming.h"
#include "encodings/listed/sphere.h"
#include "measures/consistency/sph.h"

/* A centre is explained as the witness of sph is. */
static void take_centre(Inquiry *inquiry, Sample centre) {
  Value size = value_of((int64_t)sample_breadth(centre, inquiry->cls->words));
  inquiry->result =
      (Result){.measure = &SPH, .lower = size, .upper = size, .witness.sample = centre};
}

/* ---- A sphere of a given size */

static Status find_symmetry(Inquiry *inquiry, double seconds, SymmetryGroup *out) {
  return symmetry_find(&inquiry->arena, inquiry->cls, seconds, out);
}

static Status find_sphere(Inquiry *inquiry) {
  Sample centre;
  bool found;
  TRY(sphere_of_size(&inquiry->analysis, inquiry->bound, &centre, &found));
  if (found) take_centre(inquiry, centre);
  inquiry->answer = answer_of(found);
  return DIMSAT_OK;
}

static Status encode_size(Inquiry *inquiry, Cnf *cnf) {
  TRY(encode_sphere(cnf, inquiry->cls, inquiry->symmetry, &inquiry->formula));
  CLAUSE(cnf, counter_at_least(cnf, inquiry->formula.breadth, inquiry->bound));
  CLAUSE(cnf, counter_at_most(cnf, inquiry->formula.breadth, inquiry->bound));
  return cnf->status;
}

static Status decode_centre(Inquiry *inquiry, Model model) {
  Sample centre;
  TRY(inquiry_decode_sample(inquiry, model, &centre));
  take_centre(inquiry, centre);
  return DIMSAT_OK;
}

static bool check_centre(const Inquiry *inquiry, Arena *scratch) {
  (void)scratch;
  if (inquiry->answer != ASK_YES) return true;
  Sample centre = inquiry->result.witness.sample;
  if (!class_is_centre(inquiry->cls, centre)) return false;
  return inquiry->bound == NONE || sample_breadth(centre, inquiry->cls->words) == inquiry->bound;
}

static void explain_sphere(Inquiry *inquiry) {
  if (inquiry->answer == ASK_YES) explain_result(inquiry);
}

static Statement state_size(const Inquiry *inquiry) {
  if (inquiry->answer == ASK_NO)
    return (Statement){.kind = STATEMENT_NO_SPHERE, .lower = inquiry->bound};
  return (Statement){.kind = STATEMENT_CENTRE, .sample = inquiry->result.witness.sample};
}

const AskMethod SPHERE_OF_SIZE = {.answer = find_sphere,
                                  .answer_by_sat = solve_formula,
                                  .encode = encode_size,
                                  .decode = decode_centre,
                                  .symmetry = find_symmetry,
                                  .check = check_centre,
                                  .explain = explain_sphere,
                                  .statement = state_size};

/* ---- A given sample */

static Status test_centre(Inquiry *inquiry) {
  take_centre(inquiry, inquiry->sample);
  inquiry->answer = answer_of(class_is_centre(inquiry->cls, inquiry->sample));
  return DIMSAT_OK;
}

static Status encode_centre(Inquiry *inquiry, Cnf *cnf) {
  const Formula *formula = &inquiry->formula;
  TRY(encode_sphere(cnf, inquiry->cls, NULL, &inquiry->formula));
  formula_contain(formula, inquiry->sample);
  for (Example e = 0; e < 2 * inquiry->cls->points; e++)
    if (!bit_get(inquiry->sample.support, example_point(e))) CLAUSE(cnf, -formula->examples[e]);
  return cnf->status;
}

static void explain_unfit_flip(Inquiry *inquiry) {
  size_t point = rows_unfit_flip(&inquiry->cls->targets, inquiry->sample);
  if (point == NONE) return; /* another solver's "no" was wrong */
  const char *name = point_text(inquiry->report, inquiry->cls, point);
  report_print(inquiry->report, "  no target fits it once point %s is flipped\n", name);
  explain_put(inquiry, "point", json_string(name));
  inquiry->witness_cell = name;
}

static void explain_centre(Inquiry *inquiry) {
  explain_sphere(inquiry);
  if (inquiry->answer != ASK_NO) return;
  size_t hypothesis = rows_fit(&inquiry->cls->hypotheses, inquiry->sample);
  if (hypothesis != NONE)
    explain_concept(inquiry, "a hypothesis fits it", hypothesis);
  else if (inquiry->cls->all_hypotheses)
    report_print(inquiry->report, "  H is every labelling, so it fits every sample\n");
  else
    explain_unfit_flip(inquiry);
}

static Statement state_centre(const Inquiry *inquiry) {
  return (Statement){
      .kind = STATEMENT_CENTRE, .sample = inquiry->sample, .negated = inquiry->answer == ASK_NO};
}

const AskMethod SPHERE_AT_SAMPLE = {.answer = test_centre,
                                    .answer_by_sat = solve_formula,
                                    .encode = encode_centre,
                                    .decode = decode_centre,
                                    .check = check_centre,
                                    .explain = explain_centre,
                                    .statement = state_centre};
