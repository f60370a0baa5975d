/* The pen that writes TikZ. A pixel is 0.6 pt, so that the layout's font is about \footnotesize. */
#include "commands/show/canvas.h"

#include "commands/report/latex.h"

/* They are defined within the picture, and so change none of the document's. */
static const char *const COLOUR_NAMES[COLOUR_COUNT] = {[COLOUR_INK] = "ink",
                                                       [COLOUR_WHITE] = "paper",
                                                       [COLOUR_GREY] = "note",
                                                       [COLOUR_PALE] = "zero",
                                                       [COLOUR_DARK] = "one",
                                                       [COLOUR_PALE_MARK] = "markedzero",
                                                       [COLOUR_DARK_MARK] = "markedone"};

static void tikz_open(FILE *stream, Place size) {
  (void)size; /* TikZ finds a tighter one */
  fputs("% Needs \\usepackage{tikz}.\n"
        "\\begin{tikzpicture}[x=0.6pt, y=-0.6pt, inner sep=0pt, font=\\footnotesize]\n",
        stream);
  for (Colour colour = 0; colour < COLOUR_COUNT; colour++)
    fprintf(stream, "\\definecolor{%s}{HTML}{%06X}\n", COLOUR_NAMES[colour], colour_code(colour));
}

static void tikz_box(FILE *stream, Place corner, Place size, Colour fill) {
  fprintf(stream, "\\fill[%s] (%.0f,%.0f) rectangle +(%.0f,%.0f);\n", COLOUR_NAMES[fill], corner.x,
          corner.y, size.x, size.y);
}

static void tikz_disc(FILE *stream, Place centre, double radius, Colour fill, Colour outline) {
  fprintf(stream, "\\filldraw[fill=%s, draw=%s] (%.0f,%.0f) circle[radius=%.0f];\n",
          COLOUR_NAMES[fill], COLOUR_NAMES[outline], centre.x, centre.y, radius);
}

static void tikz_line(FILE *stream, Place from, Place to, Colour colour) {
  fprintf(stream, "\\draw[%s] (%.0f,%.0f) -- (%.0f,%.0f);\n", COLOUR_NAMES[colour], from.x, from.y,
          to.x, to.y);
}

static void tikz_text(FILE *stream, Place at, Lettering style, const char *text) {
  static const char *const ANCHORS[] = {
      [ANCHOR_MIDDLE] = "mid", [ANCHOR_START] = "mid west", [ANCHOR_END] = "mid east"};
  fprintf(stream, "\\node[text=%s, anchor=%s%s] at (%.0f,%.0f) {", COLOUR_NAMES[style.colour],
          ANCHORS[style.anchor], style.upwards ? ", rotate=90" : "", at.x, at.y);
  if (style.bold) fputs("\\bfseries ", stream);
  if (style.small) fputs("\\scriptsize ", stream);
  latex_write_text(text, style_longest(style), stream);
  fputs("};\n", stream);
}

static void tikz_close(FILE *stream) { fputs("\\end{tikzpicture}\n", stream); }

const Pen TIKZ_PEN = {.open = tikz_open,
                      .box = tikz_box,
                      .disc = tikz_disc,
                      .line = tikz_line,
                      .text = tikz_text,
                      .close = tikz_close};
