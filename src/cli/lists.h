/* Lists in help texts, wrapped to the screen. Those of measures come from the library's table. */
#ifndef DIMSAT_CLI_LISTS_H
#define DIMSAT_CLI_LISTS_H

#include "dimsat.h"

typedef struct {
  FILE *stream;
  size_t column;
} WrappedLine;

/* Adds an item, which starts with blanks. It goes on the next line if it does not fit. */
void line_add(WrappedLine *line, const char *item);

/* "title: cdim sdim sph" and a newline, for the measures of which `has` is true. */
void print_measure_list(const char *title, bool (*has)(const DimsatMeasureProperties *measure),
                        FILE *stream);
/* The name of the group of measures with this index; NULL past the last. */
const char *measure_group_name(size_t index);

#endif
