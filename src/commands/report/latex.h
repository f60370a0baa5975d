/* Users' text in LaTeX, where it stays text. */
#ifndef DIMSAT_COMMANDS_REPORT_LATEX_H
#define DIMSAT_COMMANDS_REPORT_LATEX_H

#include <stdio.h>

/* On one line, for text mode, and with no need of a package. Dots stand for whatever follows the
 * first `longest` letters. */
void latex_write_text(const char *text, size_t longest, FILE *stream);

#endif
