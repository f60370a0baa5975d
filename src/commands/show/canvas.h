/* What a picture is drawn on. The layout knows only these shapes, and a pen writes them in one
 * format. Lengths are in pixels, from the top left corner. */
#ifndef DIMSAT_COMMANDS_SHOW_CANVAS_H
#define DIMSAT_COMMANDS_SHOW_CANVAS_H

#include "base/arena.h"
#include "base/bits.h"

typedef struct {
  double x, y;
} Place;

typedef enum {
  COLOUR_INK,
  COLOUR_WHITE,
  COLOUR_GREY,
  COLOUR_PALE,
  COLOUR_DARK,
  COLOUR_PALE_MARK,
  COLOUR_DARK_MARK,
  COLOUR_COUNT
} Colour;

/* As 0xRRGGBB. */
unsigned colour_code(Colour colour);

typedef enum { ANCHOR_MIDDLE, ANCHOR_START, ANCHOR_END } TextAnchor;

/* All zeros is plain, centred and uncut. */
typedef struct {
  TextAnchor anchor;
  Colour colour;
  bool bold, small, upwards;
  size_t longest; /* in letters */
} Lettering;

static inline size_t style_longest(Lettering style) { return style.longest ? style.longest : NONE; }

/* A text is placed by the middle of its line, and stays text. */
typedef struct {
  void (*open)(FILE *stream, Place size);
  void (*box)(FILE *stream, Place corner, Place size, Colour fill);
  void (*disc)(FILE *stream, Place centre, double radius, Colour fill, Colour outline);
  void (*line)(FILE *stream, Place from, Place to, Colour colour);
  void (*text)(FILE *stream, Place at, Lettering style, const char *text);
  void (*close)(FILE *stream);
} Pen;

extern const Pen SVG_PEN, TIKZ_PEN;

typedef struct {
  const Pen *pen;
  FILE *stream;
} Canvas;

static inline void canvas_text(Canvas canvas, Place at, Lettering style, const char *text) {
  canvas.pen->text(canvas.stream, at, style, text);
}

/* In UTF-8, the further bytes of a letter start with the bits 10. */
static inline bool starts_letter(char byte) { return (byte & 0xc0) != 0x80; }

/* A generous guess at a letter's width in a font of 13 pixels, since the viewer picks the font. */
#define LETTER_WIDTH 7.8
/* Of the text, which may be NULL, when cut to `longest` letters. */
double text_width(const char *text, size_t longest);

#endif
