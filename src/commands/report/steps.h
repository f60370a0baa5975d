/* Which engine gave a result, and by which steps. */
#ifndef DIMSAT_COMMANDS_REPORT_STEPS_H
#define DIMSAT_COMMANDS_REPORT_STEPS_H

#include "commands/report/report.h"
#include "measures/measure.h"

/* Puts "engine" into `object`, and "steps" if the run records them. */
void steps_put(Report *report, json_t *object, const Run *run, const Result *result);
/* The same as prose. The direct search goes without saying, unless SAT was asked for. */
void steps_print(Report *report, const Run *run, const Result *result);

#endif
