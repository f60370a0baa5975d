/* A listing keeps no representations, so they are fitted to the rows anew. */
#include "commands/report/concept_formula.h"

#include "base/tuning/fitting.h"
#include "commands/report/representation.h"

ConceptFormulas concept_formulas_open(Report *report, const Class *cls) {
  ConceptFormulas formulas = {.report = report, .cls = cls};
  if (cls->family) formulas.family = fitting_family(cls->family);
  if (!formulas.family) return formulas;
  formulas.run = run_overtime(report_arena(report)->run, WITNESS_FORMULAS_SECONDS);
  formulas.run.settings.engine = DIMSAT_ENGINE_AUTO;
  return formulas;
}

/* A witness is right without its formulas, so only a lack of memory is a failure. */
static bool succeeded(ConceptFormulas *formulas, Status status) {
  if (status == DIMSAT_NO_MEMORY) report_checked(formulas->report, NULL);
  return !status;
}

static const char *bracketed(ConceptFormulas *formulas, const Representation *representation) {
  Report *report = formulas->report;
  return report_text(report, "[%s]", representation_line(report, formulas->family, representation));
}

const char *concept_formula(ConceptFormulas *formulas, size_t hypothesis) {
  const Class *cls = formulas->cls;
  if (!formulas->family || run_seconds_left(&formulas->run) <= 0) return NULL;
  Arena scratch = arena_open(&formulas->run);
  Words words;
  FittedSize size = {0};
  Status status =
      words_of_row(&scratch, rows_at(&cls->hypotheses, hypothesis), cls->variables, &words);
  if (!status) status = fitting_size_briefly(&scratch, formulas->family, words, &size);
  bool is_found = succeeded(formulas, status) && size.smallest;
  const char *text = is_found ? bracketed(formulas, size.smallest) : NULL;
  arena_close(&scratch);
  return text;
}

void print_smallest_formula(ConceptFormulas *formulas, Sample sample) {
  if (!formulas->family) return;
  Arena scratch = arena_open(&formulas->run);
  Words words;
  FittedSize size = {0};
  Status status = words_of_sample(&scratch, sample, formulas->cls->variables, &words);
  if (!status) status = fitting_size_briefly(&scratch, formulas->family, words, &size);
  if (succeeded(formulas, status) && size.smallest && size.lower == size.upper)
    report_print(formulas->report, "    it takes size %zu: %s\n", size.upper,
                 bracketed(formulas, size.smallest));
  arena_close(&scratch);
}
