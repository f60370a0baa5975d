/* The concepts of a family as its formulas, lists, trees or automata, which say far more than their
 * truth tables. Each is sought for a counted number of steps, so the text is the same on every run.
 */
#ifndef DIMSAT_COMMANDS_REPORT_CONCEPT_FORMULA_H
#define DIMSAT_COMMANDS_REPORT_CONCEPT_FORMULA_H

#include "class/class.h"
#include "commands/report/report.h"
#include "fitting/family.h"

typedef struct {
  Report *report;
  const Class *cls;
  const FittingFamily *family; /* NULL if the class has no representations */
  Run run;                     /* which goes on after the report's has stopped */
} ConceptFormulas;

ConceptFormulas concept_formulas_open(Report *report, const Class *cls);
/* "[x1 and not x2]", or NULL if none was found. */
const char *concept_formula(ConceptFormulas *formulas, size_t hypothesis);
/* Adds a line with a smallest representation that fits the sample, if that is quick to find. */
void print_smallest_formula(ConceptFormulas *formulas, Sample sample);

#endif
