/* Text files, line by line. */
#ifndef DIMSAT_INPUT_LINES_H
#define DIMSAT_INPUT_LINES_H

#include "base/arena.h"

/* Calls `visit` with each line of the file ("-" is standard input) that is not blank or a comment
 * from "#", or a spreadsheet's "sep=;". The line has no byte-order mark, line ending or outer
 * spaces, ends with a NUL, and may be changed but not kept. If `visit` blames the input,
 * "path:line: " is put before its message. */
Status lines_read(Run *run, const char *path,
                  Status (*visit)(void *context, char *line, size_t length, size_t number),
                  void *context);

/* Cuts a comment and the outer spaces from a line, in place. Returns its new start. */
char *line_trim(char *line, size_t *length);

#endif
