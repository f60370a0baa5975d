#ifndef DIMSAT_COMMANDS_SHOW_SVG_H
#define DIMSAT_COMMANDS_SHOW_SVG_H

#include "commands/show/marks.h"

/* `bounds` is a second line under the title, or NULL. */
void svg_write(const Class *cls, const char *title, const char *bounds, Marks marks, FILE *stream);

#endif
