/* How classes, samples, bounds and witnesses appear in a report, whatever the command. Strings
 * live as long as the report. */
#ifndef DIMSAT_COMMANDS_REPORT_RESULT_H
#define DIMSAT_COMMANDS_REPORT_RESULT_H

#include "commands/report/bounds.h"
#include "measures/analysis.h"

/* "4", or for a result that is not exact "[3, 5]". */
const char *bounds_text(Report *report, const Result *result);

/* Puts "points", "targets" and "hypotheses" into `object`. */
void report_class_counts(Report *report, json_t *object, const Class *cls);
/* {"value", "lower", "upper", "witness"}, and the witness alone (JSON null if there is none). */
json_t *result_data(Report *report, const Class *cls, const Result *result);
json_t *witness_data(Report *report, const Class *cls, const Result *result);
/* Explains the witness, in indented lines. Long ones are cut, with a pointer to the JSON. */
void report_witness(Report *report, const Class *cls, const Result *result);

#endif
