/* What a figure shows, and the two ways to set it out. Neither allocates, so only the stream can
 * fail. */
#ifndef DIMSAT_COMMANDS_SHOW_DRAWING_H
#define DIMSAT_COMMANDS_SHOW_DRAWING_H

#include "base/text.h"
#include "commands/show/canvas.h"
#include "commands/show/marks.h"

enum { LONGEST_DRAWN_NAME = 32, LONGEST_CAPTION = 120 }; /* in letters; longer texts are cut */

typedef struct {
  const Class *cls;
  const char *title;
  const char *bounds; /* a second line under the title, or NULL */
  Marks marks;
  ShownRows rows;
  bool is_whole;    /* `rows` is all of H */
  size_t grid_side; /* 0 unless the points are a square grid, row by row */
} Drawing;

/* `room` holds the text if the point goes by its number. */
static inline const char *drawn_point_name(const Class *cls, size_t point, Numeral *room) {
  *room = numeral_of(point);
  return cls->point_names ? cls->point_names[point] : room->text;
}

/* The concepts on the left and, when they are few, their graph on the right. */
void picture_write(const Drawing *drawing, Canvas canvas);
/* An array that pdflatex compiles with no package. */
void latex_matrix_write(const Drawing *drawing, FILE *stream);

#endif
