/* The prose and the table of a result, made from its JSON, so that a computed result and one merged
 * from shards look alike. A result has "points", "targets", "hypotheses" and "measures", and in a
 * table also "n", "m" and "M". What is null or absent is not known. */
#ifndef DIMSAT_COMMANDS_REPORT_LAYOUT_H
#define DIMSAT_COMMANDS_REPORT_LAYOUT_H

#include "commands/report/report.h"

/* "name: 5 points, 10 targets, H = C", without a newline. The name may be NULL. */
const char *layout_heading(Report *report, const char *name, const json_t *result);
/* Prints "sph = 4" or "3 <= sph <= 5", and then as layout_origins. */
void layout_bounds(Report *report, const char *measure, const json_t *bounds);
/* Prints a line if either bound follows from another measure. */
void layout_origins(Report *report, const json_t *bounds);
/* Makes the table from an array of results with the same measures, or from one result. */
void layout_table(Report *report, json_t *results);

#endif
