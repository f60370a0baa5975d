/* A counterexample as a class file that `verify` accepts: as JSON data, and from that as YAML. */
#ifndef DIMSAT_COMMANDS_REPORT_CLASS_FILE_H
#define DIMSAT_COMMANDS_REPORT_CLASS_FILE_H

#include "class/class.h"
#include "commands/report/report.h"

/* A new object for a class without names or sizes, or NULL when out of memory. It works after the
 * run has stopped. */
json_t *class_file_data(Report *report, const Class *cls, const char *refuted_claim);
/* Adds such an object to the prose. */
void class_file_print(Report *report, json_t *data);
/* Any part of it, on one line. The string lives as long as the report. */
const char *class_file_value_text(Report *report, const json_t *value);

#endif
