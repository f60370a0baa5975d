/* A class as a picture: its matrix on the left and, when it is small, its graph on the right. */
#ifndef DIMSAT_COMMANDS_SHOW_SVG_H
#define DIMSAT_COMMANDS_SHOW_SVG_H

#include "commands/show/marks.h"

typedef struct {
  const Class *cls;
  const char *title;
  const char *bounds; /* a second line under the title, or NULL */
  Marks marks;
} Drawing;

/* Allocates nothing, so only the stream can fail. */
void svg_write(const Drawing *drawing, FILE *stream);

#endif
