/* A formula, list, tree or automaton as text and as JSON, in the forms of docs/representations.md.
 * A failed allocation sticks in the report. */
#ifndef DIMSAT_COMMANDS_REPORT_REPRESENTATION_H
#define DIMSAT_COMMANDS_REPORT_REPRESENTATION_H

#include "commands/report/report.h"
#include "fitting/fitting.h"

/* One or more lines, without a final newline. It lives as long as the report. */
const char *representation_text(Report *report, const FittingFamily *family,
                                const Representation *representation);
/* The same on one line. */
const char *representation_line(Report *report, const FittingFamily *family,
                                const Representation *representation);
/* A new object, for report_put. */
json_t *representation_data(Report *report, const FittingFamily *family,
                            const Representation *representation);

#endif
