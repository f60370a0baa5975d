/* A listed class as a class file, which reads back as the same class with the same names. */
#ifndef DIMSAT_REPORT_CLASS_FILE_H
#define DIMSAT_REPORT_CLASS_FILE_H

#include "class/class.h"
#include "report/report.h"

/* All but the class may be NULL. */
typedef struct {
  const Class *cls;
  const char *description, *claim, *refutes;
} ClassFile;

/* These stream, so they suit any size. They poll the run, and leave the stream's errors to the
 * caller. The second writes the targets alone, as a matrix file. */
Status class_file_write_yaml(Run *run, ClassFile file, FILE *stream);
Status class_file_write_rows(Run *run, const Class *cls, FILE *stream);

/* For a small class in a report; they work after the run has stopped. The first adds YAML to the
 * prose. The second returns a new object, or NULL when out of memory. */
void report_class_file(Report *report, ClassFile file);
json_t *class_file_data(Report *report, ClassFile file);

#endif
