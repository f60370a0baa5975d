/* A class as a picture: its matrix on the left and, when it is small, its graph on the right. */
#include "commands/show/svg.h"

#include "commands/show/graph.h"
#include <math.h>

#define INK "#1f2937"
#define GREY "#6b7280"
#define PALE "#e8ebf0"
#define DARK "#334a6b"
#define PALE_MARK "#fdd9b0"
#define DARK_MARK "#c2500a"

enum { MAX_LETTERED_CELLS = 1 << 14, LONGEST_NAME = 32, LONGEST_LINE = 120 };
enum { MARGIN = 20, LINE = 20, LETTERED_CELL = 24, PLAIN_CELL = 6, EDGE = 84, RADIUS = 13 };
/* A generous guess at a letter's width, since the viewer picks the font. */
static const double LETTER = 7.8;

typedef struct {
  FILE *stream;
  const Class *cls;
  Marks marks;
  const char *title, *bounds;
  bool lettered, has_graph, upright_points;
  double cell, left, top, matrix_top; /* `top` is that of the samples */
  Place graph_corner, size;
  GraphLayout graph;
} Picture;

static bool starts_letter(char byte) { return (byte & 0xc0) != 0x80; }

/* A letter of three or more bytes may be twice as wide. */
static double text_width(const char *text, size_t longest) {
  size_t letters = 0, wide = 0;
  for (; text && *text && letters <= longest; text++) {
    letters += starts_letter(*text);
    wide += (unsigned char)*text >= 0xe0;
  }
  return LETTER * (double)(letters + wide);
}

static void write_escaped(const char *text, size_t longest, FILE *stream) {
  for (size_t letters = 0; *text; text++) {
    if (starts_letter(*text) && letters++ == longest) {
      fputs("&#8230;", stream);
      return;
    }
    if (strchr("<>&\"'", *text))
      fprintf(stream, "&#%d;", *text);
    else if (!strncmp(text, "\xef\xbf\xbe", 3) || !strncmp(text, "\xef\xbf\xbf", 3))
      text += 2; /* XML has no way to hold these two, nor most control characters */
    else
      fputc((unsigned char)*text < ' ' ? ' ' : *text, stream);
  }
}

static void draw_text(const Picture *picture, Place at, const char *style, const char *text,
                      size_t longest) {
  fprintf(picture->stream, "<text x=\"%.0f\" y=\"%.0f\"%s>", at.x, at.y + 4.5, style);
  write_escaped(text, longest, picture->stream);
  fputs("</text>\n", picture->stream);
}

typedef struct {
  char digits[24];
} Numeral;

static const char *numeral(Numeral *room, size_t number) {
  snprintf(room->digits, sizeof room->digits, "%zu", number);
  return room->digits;
}

static const char *point_name(const Picture *picture, size_t point, Numeral *room) {
  return picture->cls->point_names ? picture->cls->point_names[point] : numeral(room, point);
}

static const char *concept_name(const Picture *picture, size_t index) {
  return picture->cls->concept_names ? picture->cls->concept_names[index] : NULL;
}

/* ---- Where things go */

static double row_top(const Picture *picture, size_t index) {
  double gap = index < picture->cls->targets.count ? 0 : LINE + 6;
  return picture->matrix_top + picture->cell * (double)index + gap;
}

static double number_width(const Picture *picture) {
  Numeral room;
  return text_width(numeral(&room, picture->cls->hypotheses.count), NONE) + LETTER;
}

static void place_matrix(Picture *picture) {
  const Class *cls = picture->cls;
  double names = 0, points = 0;
  Numeral room;
  picture->lettered = cls->points * cls->hypotheses.count <= MAX_LETTERED_CELLS;
  picture->cell = picture->lettered ? LETTERED_CELL : PLAIN_CELL;
  for (size_t i = 0; picture->lettered && i < cls->hypotheses.count; i++)
    names = fmax(names, number_width(picture) + text_width(concept_name(picture, i), LONGEST_NAME));
  for (size_t x = 0; picture->lettered && x < cls->points; x++)
    points = fmax(points, text_width(point_name(picture, x, &room), LONGEST_NAME));
  for (size_t i = 0; i < picture->marks.sample_count; i++)
    names = fmax(names, text_width(picture->marks.samples[i].name, NONE));
  picture->upright_points = points < 3 * LETTER;
  picture->left = round(MARGIN + names + 10);
  picture->top = round(MARGIN + 2 * LINE + (picture->upright_points ? LINE : points + 6) +
                       (picture->bounds ? LINE : 0));
  double samples = (double)picture->marks.sample_count;
  picture->matrix_top = picture->top + samples * LETTERED_CELL + (samples > 0 ? 8 : 0);
  picture->size = (Place){picture->left + picture->cell * (double)cls->points + MARGIN,
                          row_top(picture, cls->hypotheses.count - 1) + picture->cell};
}

static void place_all(Picture *picture) {
  place_matrix(picture);
  Place *size = &picture->size;
  picture->has_graph = picture->lettered && picture->cls->targets.count <= MAX_VERTICES;
  if (picture->has_graph) {
    picture->graph = graph_layout(picture->cls);
    Place corner = {size->x + 2 * MARGIN + RADIUS, picture->top + RADIUS + 8};
    picture->graph_corner = corner;
    size->x = corner.x + fmax(picture->graph.size.x * EDGE, 2 * EDGE) + RADIUS;
    size->y = fmax(size->y, corner.y + picture->graph.size.y * EDGE + RADIUS);
  }
  size->x = fmax(size->x, MARGIN + 1.1 * text_width(picture->title, LONGEST_LINE));
  for (size_t i = 0; i < LENGTH(picture->marks.legend); i++) {
    if (!picture->marks.legend[i]) continue;
    size->x = fmax(size->x, MARGIN + 0.9 * text_width(picture->marks.legend[i], LONGEST_LINE));
    size->y += LINE + 4;
  }
  *size = (Place){ceil(size->x + MARGIN), ceil(size->y + MARGIN)};
}

/* ---- The matrix */

static void draw_cell(const Picture *picture, size_t point, double top, bool label, bool marked) {
  static const char *const FILLS[2][2] = {{PALE, DARK}, {PALE_MARK, DARK_MARK}};
  double left = picture->left + picture->cell * (double)point, side = picture->cell - 1;
  fprintf(picture->stream,
          "<rect x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\" fill=\"%s\"/>\n", left, top,
          side, side, FILLS[marked][label]);
  if (picture->lettered)
    draw_text(picture, (Place){left + side / 2, top + side / 2}, label ? " fill=\"#fff\"" : "",
              label ? "1" : "0", NONE);
}

static void draw_point_names(const Picture *picture) {
  for (size_t x = 0; x < picture->cls->points; x++) {
    Place at = {picture->left + picture->cell * ((double)x + 0.5), picture->top - 12};
    char style[96] = "";
    if (!picture->upright_points) {
      at = (Place){6 - picture->top, at.x};
      strcpy(style, " transform=\"rotate(-90)\" text-anchor=\"start\"");
    }
    Numeral room;
    draw_text(picture, at, style, point_name(picture, x, &room), LONGEST_NAME);
  }
}

static void draw_samples(const Picture *picture) {
  for (size_t i = 0; i < picture->marks.sample_count; i++) {
    Sample sample = picture->marks.samples[i].sample;
    double middle = picture->top + LETTERED_CELL * ((double)i + 0.5);
    draw_text(picture, (Place){picture->left - 10, middle},
              " text-anchor=\"end\" fill=\"" DARK_MARK "\"", picture->marks.samples[i].name, NONE);
    for (size_t x = 0; x < picture->cls->points; x++)
      if (bit_get(sample.support, x))
        draw_cell(picture, x, middle - picture->cell / 2, bit_get(sample.labels, x), true);
      else if (picture->lettered)
        draw_text(picture, (Place){picture->left + picture->cell * ((double)x + 0.5), middle + 2},
                  " fill=\"" GREY "\"", "*", NONE);
  }
}

static void draw_row(const Picture *picture, size_t index) {
  const Class *cls = picture->cls;
  const Marks *marks = &picture->marks;
  double top = row_top(picture, index), middle = top + picture->cell / 2;
  bool markable = index < marks->cells.count;
  for (size_t x = 0; x < cls->points; x++)
    draw_cell(picture, x, top, bit_get(rows_at(&cls->hypotheses, index), x),
              markable && bit_get(rows_at(&marks->cells, index), x));
  if (markable && marks->subclass && bit_get(marks->subclass, index))
    fprintf(picture->stream, "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"3\" fill=\"" DARK_MARK "\"/>\n",
            picture->left + picture->cell * (double)cls->points + 10, middle);
  if (!picture->lettered) return;
  Numeral room;
  draw_text(picture, (Place){picture->left - 10, middle}, " text-anchor=\"end\" fill=\"" GREY "\"",
            numeral(&room, index + 1), NONE);
  if (concept_name(picture, index))
    draw_text(picture, (Place){picture->left - 10 - number_width(picture), middle},
              " text-anchor=\"end\"", concept_name(picture, index), LONGEST_NAME);
}

/* ---- The graph */

static Place vertex_place(const Picture *picture, size_t target) {
  Place place = picture->graph.places[target];
  return (Place){picture->graph_corner.x + place.x * EDGE,
                 picture->graph_corner.y + place.y * EDGE};
}

static void draw_edges(const Picture *picture, bool labels) {
  for (size_t a = 0; a < picture->cls->targets.count; a++)
    for (size_t b = 0; b < a; b++) {
      size_t point = edge_point(picture->cls, a, b);
      if (point == NONE) continue;
      Place from = vertex_place(picture, a), to = vertex_place(picture, b);
      if (!labels) {
        fprintf(picture->stream, "<path d=\"M%.0f %.0fL%.0f %.0f\" stroke=\"" GREY "\"/>\n", from.x,
                from.y, to.x, to.y);
        continue;
      }
      Numeral room;
      const char *name = point_name(picture, point, &room);
      Place middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
      double width = text_width(name, 6) + 2;
      fprintf(picture->stream,
              "<rect x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"13\" fill=\"#fff\"/>\n",
              middle.x - width / 2, middle.y - 6, width);
      draw_text(picture, middle, " font-size=\"11\"", name, 6);
    }
}

static void draw_graph(const Picture *picture) {
  const Marks *marks = &picture->marks;
  draw_text(picture, (Place){picture->graph_corner.x - RADIUS, picture->top - 12},
            " text-anchor=\"start\" fill=\"" GREY "\"", "one-inclusion graph", NONE);
  draw_edges(picture, false);
  draw_edges(picture, true);
  for (size_t target = 0; target < picture->cls->targets.count; target++) {
    Place at = vertex_place(picture, target);
    bool marked = marks->subclass && bit_get(marks->subclass, target);
    fprintf(picture->stream,
            "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"%d\" fill=\"%s\" stroke=\"" DARK "\"/>\n", at.x,
            at.y, RADIUS, marked ? PALE_MARK : PALE);
    Numeral room;
    draw_text(picture, at, "", numeral(&room, target + 1), NONE);
  }
}

/* ---- The whole */

static void draw_captions(const Picture *picture) {
  const Class *cls = picture->cls;
  draw_text(picture, (Place){MARGIN, MARGIN + 6}, " font-weight=\"bold\"", picture->title,
            LONGEST_LINE);
  if (picture->bounds)
    draw_text(picture, (Place){MARGIN, MARGIN + 8 + LINE},
              " font-weight=\"bold\" fill=\"" DARK_MARK "\"", picture->bounds, NONE);
  if (cls->hypotheses.count > cls->targets.count)
    draw_text(picture, (Place){picture->left, row_top(picture, cls->targets.count) - 11},
              " fill=\"" GREY "\"", "H, not C", NONE);
  Place at = {MARGIN, picture->size.y - MARGIN - 4};
  for (size_t i = LENGTH(picture->marks.legend); i--;) {
    if (!picture->marks.legend[i]) continue;
    draw_text(picture, at, " fill=\"" GREY "\"", picture->marks.legend[i], NONE);
    at.y -= LINE;
  }
}

void svg_write(const Class *cls, const char *title, const char *bounds, Marks marks, FILE *stream) {
  Picture *picture =
      &(Picture){.stream = stream, .cls = cls, .marks = marks, .title = title, .bounds = bounds};
  place_all(picture);
  Place size = picture->size;
  fprintf(picture->stream,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
          "viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\" font-size=\"13\" fill=\"" INK
          "\">\n"
          "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
          size.x, size.y, size.x, size.y);
  draw_captions(picture);
  fputs("<g text-anchor=\"middle\">\n", picture->stream);
  if (picture->lettered) draw_point_names(picture);
  draw_samples(picture);
  for (size_t i = 0; i < cls->hypotheses.count && !ferror(stream); i++) draw_row(picture, i);
  if (picture->has_graph) draw_graph(picture);
  fputs("</g>\n</svg>\n", picture->stream);
}
