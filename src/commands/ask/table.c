#include "commands/ask/question.h"

#include "base/spelling.h"
#include "encodings/listed/consistency.h"
#include "encodings/listed/nctd.h"
#include "encodings/listed/sphere.h"
#include "encodings/listed/star.h"
#include "encodings/listed/vc.h"
#include "measures/analysis.h"

static const Question QUESTIONS[] = {
    {"sphere", DIMSAT_SIZE, false, "there is a 1-sphere of size", "there is no 1-sphere of size",
     .listed = &SPHERE_OF_SIZE},
    {"sphere", DIMSAT_NO_BOUND, true, "the sample is the centre of a 1-sphere",
     "the sample is not the centre of a 1-sphere", .listed = &SPHERE_AT_SAMPLE},
    {"certificate", DIMSAT_BREADTH, true, "the sample has a certificate of breadth at most",
     "the sample has no certificate of breadth at most", &CERTIFICATE_WITHIN,
     .symbolic = &WORDS_CERTIFICATE},
    {"certificate", DIMSAT_NO_BOUND, true, "breadth of a narrowest certificate", NULL,
     &NARROWEST_CERTIFICATE, .symbolic = &WORDS_CERTIFICATE},
    {"fits", DIMSAT_NO_BOUND, true, "a target fits the sample", "no target fits the sample", &FITS,
     .symbolic = &WORDS_FIT},
    {"size", DIMSAT_NO_BOUND, true, "size", NULL, &LEAST_SIZE, .symbolic = &WORDS_SIZE},
    {"cdim", DIMSAT_AT_LEAST, false, "cdim >=", "cdim <", &MEASURE_BOUND, NULL, &CDIM,
     encode_labelling_outside},
    {"sdim", DIMSAT_AT_LEAST, false, "sdim >=", "sdim <", &MEASURE_BOUND, NULL, &SDIM,
     encode_sample_outside},
    {"sph", DIMSAT_AT_LEAST, false, "sph >=", "sph <", &MEASURE_BOUND, NULL, &SPH, encode_sphere},
    {"vc", DIMSAT_AT_LEAST, false, "vc >=", "vc <", &MEASURE_BOUND, NULL, &VC, encode_vc},
    {"star", DIMSAT_AT_LEAST, false, "star >=", "star <", &MEASURE_BOUND, NULL, &STAR, encode_star},
    {"nctd", DIMSAT_AT_MOST, false, "nctd <=", "nctd >", &MEASURE_BOUND, NULL, &NCTD, encode_nctd},
};

static const char *const BOUND_OPTIONS[] = {"", " --size S", " --breadth D", " --at-least K",
                                            " --at-most K"};

static bool is_named(const Question *question, const char *name) {
  const char *alias = question->measure ? question->measure->alias : NULL;
  return !strcmp(name, question->name) || (alias && !strcmp(name, alias));
}

Status question_find(Run *run, const DimsatQuestion *asked, const Question **out) {
  bool has_sample = asked->sample || asked->positive || asked->negative || asked->words_path;
  Spelling spelling = {.typed = asked->name};
  char forms[128] = "";
  for (const Question *row = QUESTIONS; row < QUESTIONS + LENGTH(QUESTIONS); row++) {
    spelling_offer(&spelling, row->name);
    if (!is_named(row, asked->name)) continue;
    *out = row;
    if (row->bound_kind == asked->bound_kind && row->has_sample == has_sample) return DIMSAT_OK;
    size_t used = strlen(forms);
    snprintf(forms + used, sizeof forms - used, "%s\"%s%s%s\"", used ? " or " : "", row->name,
             row->has_sample ? " --sample Q" : "", BOUND_OPTIONS[row->bound_kind]);
  }
  if (*forms) return run_fail(run, DIMSAT_INVALID, "this question is asked as %s", forms);
  const Measure *measure;
  if (!measure_find(run, asked->name, &measure))
    return run_fail(run, DIMSAT_INVALID,
                    "no question bounds %s; use dimsat verify with --claim \"%s >= K\"",
                    measure->name, measure->name);
  return run_fail(run, DIMSAT_INVALID, "unknown question \"%s\"%s", excerpt(asked->name).text,
                  spelling.hint);
}
