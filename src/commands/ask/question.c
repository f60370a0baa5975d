/* A name may stand for several questions, which their options tell apart. */
#include "commands/ask/question.h"

#include "base/text.h"
#include "measures/cnf.h"
#include "measures/suggestion.h"

static const AskQuestion QUESTIONS[] = {
    {.name = "sphere",
     .bound_kind = DIMSAT_SIZE,
     .yes = "there is a 1-sphere of size",
     .no = "there is no 1-sphere of size",
     .listed = &SPHERE_OF_SIZE},
    {.name = "sphere",
     .has_sample = true,
     .yes = "the sample is the centre of a 1-sphere",
     .no = "the sample is not the centre of a 1-sphere",
     .listed = &SPHERE_AT_SAMPLE},
    {.name = "certificate",
     .bound_kind = DIMSAT_BREADTH,
     .has_sample = true,
     .yes = "the sample has a certificate of breadth at most",
     .no = "the sample has no certificate of breadth at most",
     .listed = &CERTIFICATE_WITHIN,
     .symbolic = &WORDS_CERTIFICATE},
    {.name = "certificate",
     .has_sample = true,
     .yes = "breadth of a narrowest certificate",
     .listed = &NARROWEST_CERTIFICATE,
     .symbolic = &WORDS_CERTIFICATE},
    {.name = "fits",
     .has_sample = true,
     .yes = "a target fits the sample",
     .no = "no target fits the sample",
     .listed = &FITS,
     .symbolic = &WORDS_FIT},
    {.name = "size",
     .has_sample = true,
     .yes = "size",
     .listed = &LEAST_SIZE,
     .symbolic = &WORDS_SIZE},
    {.name = "teach",
     .has_target = true,
     .yes = "size of a smallest teaching set",
     .listed = &SMALLEST_TEACHING_SET},
};

static bool has_sample(const DimsatQuestion *asked) {
  return asked->sample || asked->positive || asked->negative || asked->words_path;
}

static Status refuse_options(Arena *arena, const char *name) {
  static const char *const BOUND_OPTIONS[DIMSAT_AT_MOST + 1] = {
      [DIMSAT_NO_BOUND] = "", [DIMSAT_SIZE] = " --size S", [DIMSAT_BREADTH] = " --breadth D"};
  const char *forms = "";
  for (size_t i = 0; forms && i < LENGTH(QUESTIONS); i++) {
    const AskQuestion *question = &QUESTIONS[i];
    if (strcmp(question->name, name) != 0) continue;
    const char *sample = question->has_sample ? " --sample Q" : "";
    const char *target = question->has_target ? " --target NAME-OR-ROW" : "";
    forms = arena_print(arena, "%s%s\"%s%s%s%s\"", forms, *forms ? " or " : "", name, sample,
                        target, BOUND_OPTIONS[question->bound_kind]);
  }
  if (!forms) return DIMSAT_NO_MEMORY;
  return run_fail(arena->run, DIMSAT_INVALID, "this question is asked as %s", forms);
}

static Status refuse_name(Run *run, const char *name) {
  Spelling spelling = {.typed = name};
  for (size_t i = 0; i < LENGTH(QUESTIONS); i++) spelling_offer(&spelling, QUESTIONS[i].name);
  for (size_t i = 0; i < MEASURE_COUNT; i++) spelling_offer_measure(&spelling, MEASURES[i]);
  return run_fail(run, DIMSAT_INVALID, "unknown question \"%s\"%s", excerpt(name).text,
                  spelling.hint);
}

static Status find_bound(Arena *arena, const DimsatQuestion *asked, AskQuestion *out) {
  Run *run = arena->run;
  const Measure *measure;
  if (measure_find(run, asked->name, &measure)) return refuse_name(run, asked->name);
  const char *name = measure->name;
  bool at_least = asked->bound_kind == DIMSAT_AT_LEAST;
  bool at_most = asked->bound_kind == DIMSAT_AT_MOST;
  if (has_sample(asked) || asked->target || !(at_least || at_most))
    return run_fail(run, DIMSAT_INVALID,
                    "this question is asked as \"%s --at-least K\" or \"%s --at-most K\"", name,
                    name);
  bool has_formula = measure->cnf && measure->cnf->at_most == at_most;
  *out = (AskQuestion){.name = name,
                       .bound_kind = asked->bound_kind,
                       .yes = arena_print(arena, "%s %s", name, at_least ? ">=" : "<="),
                       .no = arena_print(arena, "%s %s", name, at_least ? "<" : ">"),
                       .listed = has_formula ? &MEASURE_BOUND_WITH_FORMULA : &MEASURE_BOUND,
                       .measure = measure};
  return out->yes && out->no ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

Status question_find(Arena *arena, const DimsatQuestion *asked, AskQuestion *out) {
  bool is_named = false;
  for (size_t i = 0; i < LENGTH(QUESTIONS); i++) {
    const AskQuestion *question = &QUESTIONS[i];
    if (strcmp(question->name, asked->name) != 0) continue;
    is_named = true;
    if (question->bound_kind != asked->bound_kind) continue;
    if (question->has_sample != has_sample(asked)) continue;
    if (question->has_target != (asked->target != NULL)) continue;
    *out = *question;
    return DIMSAT_OK;
  }
  return is_named ? refuse_options(arena, asked->name) : find_bound(arena, asked, out);
}
