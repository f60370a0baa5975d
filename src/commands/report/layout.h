/* The prose and the table of a result, made from its JSON, so that a computed result and one merged
 * from shards look alike. A result has "points", "targets", "hypotheses" and "measures", and in a
 * table also "n", "m" and "M". What is null or absent is not known. */
#ifndef DIMSAT_COMMANDS_REPORT_LAYOUT_H
#define DIMSAT_COMMANDS_REPORT_LAYOUT_H

#include "commands/report/report.h"

/* "name: 5 points, 10 targets, H = C". The name may be NULL. */
void layout_heading(Report *report, const char *name, const json_t *result);
/* "sph = 4", or "3 <= sph <= 5". */
void layout_bounds(Report *report, const char *measure, const json_t *bounds);
/* Makes the table from an array of results with the same measures, or from one result. */
void layout_table(Report *report, json_t *results);

#endif
