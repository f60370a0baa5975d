/* A counterexample as the JSON of a class file. */
#ifndef DIMSAT_COMMANDS_REPORT_CLASS_FILE_H
#define DIMSAT_COMMANDS_REPORT_CLASS_FILE_H

#include "class/class.h"
#include "commands/report/report.h"

typedef struct {
  const Class *cls; /* without names or sizes */
  const char *refutes;
} ClassFile;

/* A new object, or NULL when out of memory. It works after the run has stopped. */
json_t *class_file_data(Report *report, ClassFile file);

#endif
