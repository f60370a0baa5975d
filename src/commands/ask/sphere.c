/* Is there a 1-sphere of this size, and is this sample a centre? */
#include "commands/ask/question.h"

#include "encodings/listed/sphere.h"
#include "measures/analysis.h"
#include "measures/consistency/sph.h"

static void take_centre(Inquiry *inquiry, Sample centre) {
  Value size = value_of((int64_t)sample_breadth(centre, inquiry->cls->words));
  inquiry->result = (Result){&SPH, size, size, .witness.sample = centre};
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
  TRY(inquiry_decode_sample(inquiry, model, 0, &centre));
  take_centre(inquiry, centre);
  return DIMSAT_OK;
}

static bool check_centre(Inquiry *inquiry) {
  if (inquiry->answer != ANSWER_YES) return true;
  return SPH.check(&inquiry->arena, inquiry->cls, &inquiry->result) &&
         (inquiry->bound == NONE || inquiry->result.lower.numerator == (int64_t)inquiry->bound);
}

static Statement state_size(Inquiry *inquiry) {
  if (inquiry->answer == ANSWER_NO)
    return (Statement){.kind = STATEMENT_NO_SPHERE, .lower = inquiry->bound};
  return (Statement){.kind = STATEMENT_CENTRE, .sample = inquiry->result.witness.sample};
}

const Method SPHERE_OF_SIZE = {.answer = find_sphere,
                               .answer_by_sat = solve_formula,
                               .encode = encode_size,
                               .decode = decode_centre,
                               .symmetry = symmetry_of_class,
                               .check = check_centre,
                               .explain = explain_result,
                               .statement = state_size};

/* The first labelled point whose flip no target fits, or NONE. */
static Status find_needless_point(Inquiry *inquiry, size_t *point) {
  const Class *cls = inquiry->cls;
  Word *points = NEW(&inquiry->arena, Word, cls->words);
  if (!points) return DIMSAT_NO_MEMORY;
  rows_fit_flips(&cls->targets, inquiry->sample, points);
  for (size_t w = 0; w < cls->words; w++) points[w] ^= inquiry->sample.support[w];
  *point = bits_next(points, cls->words, 0);
  return DIMSAT_OK;
}

static Status test_centre(Inquiry *inquiry) {
  size_t needless;
  TRY(find_needless_point(inquiry, &needless));
  take_centre(inquiry, inquiry->sample);
  inquiry->answer = answer_of(needless == NONE && !class_h_fits(inquiry->cls, inquiry->sample));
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

static void explain_needless_point(Inquiry *inquiry) {
  size_t point = NONE;
  if (find_needless_point(inquiry, &point)) report_checked(inquiry->report, NULL);
  if (point == NONE) return;
  const char *name =
      report_checked(inquiry->report, class_point_name(&inquiry->arena, inquiry->cls, point));
  report_print(inquiry->report, "  no target fits it once point %s is flipped\n", name);
  explain_put(inquiry, "point", json_string(name));
  inquiry->witness_cell = name;
}

static void explain_centre(Inquiry *inquiry) {
  explain_result(inquiry);
  if (inquiry->answer != ANSWER_NO) return;
  size_t hypothesis = rows_fit(&inquiry->cls->hypotheses, inquiry->sample);
  if (hypothesis != NONE)
    explain_concept(inquiry, "a hypothesis fits it", hypothesis);
  else if (inquiry->cls->all_hypotheses)
    report_print(inquiry->report, "  H is every labelling, so it fits every sample\n");
  else
    explain_needless_point(inquiry);
}

static Statement state_centre(Inquiry *inquiry) {
  return (Statement){
      .kind = STATEMENT_CENTRE, .sample = inquiry->sample, .negated = inquiry->answer == ANSWER_NO};
}

const Method SPHERE_AT_SAMPLE = {.answer = test_centre,
                                 .answer_by_sat = solve_formula,
                                 .encode = encode_centre,
                                 .decode = decode_centre,
                                 .check = check_centre,
                                 .explain = explain_centre,
                                 .statement = state_centre};
