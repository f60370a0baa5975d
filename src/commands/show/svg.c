/* Everything is placed first, since the size of the picture opens the file. Lengths are in pixels.
 */
#include "commands/show/svg.h"

#include "base/text.h"
#include "commands/show/graph.h"
#include <math.h>

#define INK "#1f2937"
#define GREY "#6b7280"
#define PALE "#e8ebf0"
#define DARK "#334a6b"
#define PALE_MARK "#fdd9b0"
#define DARK_MARK "#c2500a"

/* Past this many labels the digits and names are left out, and the cells shrink. */
enum { MAX_LETTERED_CELLS = 1 << 14 };
/* Longer texts, in letters, are cut: a name, one on an edge, and a caption. */
enum { LONGEST_NAME = 32, LONGEST_EDGE_NAME = 6, LONGEST_LINE = 120 };
/* To suit a font of 13 pixels. GAP is the room between a text and what it names. */
enum {
  MARGIN = 20,
  LINE = 20,
  GAP = 10,
  LETTERED_CELL = 24,
  PLAIN_CELL = 6,
  EDGE = 84,
  RADIUS = 13
};
static const double BASELINE = 4.5; /* how far it lies below the middle of a line */
/* Bold letters are wider than LETTER, and those of a sentence are narrower on average. */
static const double BOLD_WIDTH = 1.1, PROSE_WIDTH = 0.9;
/* A generous guess at a letter's width, since the viewer picks the font. */
static const double LETTER = 7.8;

typedef struct {
  FILE *stream;
  const Class *cls;
  Marks marks;
  const char *title, *bounds;
  bool lettered, has_graph, upright_points;
  double cell;            /* the side of one */
  double left;            /* of the matrix */
  double top, matrix_top; /* the samples stand between these */
  Place graph_corner, size;
  GraphLayout graph;
} Picture;

/* ---- Text */

/* In UTF-8, the further bytes of a letter start with the bits 10. */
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

/* XML has no way to hold U+FFFE and U+FFFF. */
static bool is_non_character(const char *text) {
  return strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0;
}

static void write_escaped(const char *text, size_t longest, FILE *stream) {
  for (size_t letters = 0; *text; text++) {
    letters += starts_letter(*text);
    if (letters > longest) {
      fputs("&#8230;", stream);
      return;
    }
    if (strchr("<>&\"'", *text))
      fprintf(stream, "&#%d;", *text);
    else if (is_non_character(text))
      text += 2;
    else
      fputc((unsigned char)*text < ' ' ? ' ' : *text, stream);
  }
}

static void draw_text(const Picture *picture, Place at, const char *style, const char *text,
                      size_t longest) {
  fprintf(picture->stream, "<text x=\"%.0f\" y=\"%.0f\"%s>", at.x, at.y + BASELINE, style);
  write_escaped(text, longest, picture->stream);
  fputs("</text>\n", picture->stream);
}

/* `room` holds the text if the point goes by its number. */
static const char *point_name(const Picture *picture, size_t point, Numeral *room) {
  *room = numeral_of(point);
  return picture->cls->point_names ? picture->cls->point_names[point] : room->text;
}

/* ---- Where things go */

static double row_top(const Picture *picture, size_t index) {
  double gap = index < picture->cls->targets.count ? 0 : LINE + 6;
  return picture->matrix_top + picture->cell * (double)index + gap;
}

static double number_width(const Picture *picture) {
  return text_width(numeral_of(picture->cls->hypotheses.count).text, NONE) + LETTER;
}

/* The room that is needed to the left of the matrix. */
static double row_names_width(const Picture *picture) {
  const Class *cls = picture->cls;
  double width = 0;
  for (size_t i = 0; picture->lettered && i < cls->hypotheses.count; i++) {
    double name = text_width(dimsat_concept_name(cls, i), LONGEST_NAME);
    width = fmax(width, number_width(picture) + name);
  }
  for (size_t i = 0; i < picture->marks.sample_count; i++)
    width = fmax(width, text_width(picture->marks.samples[i].name, NONE));
  return width;
}

static double point_names_width(const Picture *picture) {
  double width = 0;
  Numeral room;
  for (size_t x = 0; picture->lettered && x < picture->cls->points; x++)
    width = fmax(width, text_width(point_name(picture, x, &room), LONGEST_NAME));
  return width;
}

static void place_matrix(Picture *picture) {
  const Class *cls = picture->cls;
  picture->lettered = cls->points * cls->hypotheses.count <= MAX_LETTERED_CELLS;
  picture->cell = picture->lettered ? LETTERED_CELL : PLAIN_CELL;
  picture->left = round(MARGIN + row_names_width(picture) + GAP);

  double names_width = point_names_width(picture);
  picture->upright_points = names_width < 3 * LETTER; /* three letters are wider than a cell */
  double names_height = picture->upright_points ? LINE : names_width + 6;
  double captions_height = picture->bounds ? 3 * LINE : 2 * LINE;
  picture->top = round(MARGIN + captions_height + names_height);

  double samples = (double)picture->marks.sample_count;
  double samples_height = samples > 0 ? samples * LETTERED_CELL + 8 : 0;
  picture->matrix_top = picture->top + samples_height;
  picture->size.x = picture->left + picture->cell * (double)cls->points + MARGIN;
  picture->size.y = row_top(picture, cls->hypotheses.count - 1) + picture->cell;
}

static void place_graph(Picture *picture) {
  picture->graph = graph_layout(picture->cls);
  Place corner = {picture->size.x + 2 * MARGIN + RADIUS, picture->top + RADIUS + 8};
  double width = fmax(picture->graph.size.x, 2) * EDGE; /* its title takes two edges */
  picture->graph_corner = corner;
  picture->size.x = corner.x + width + RADIUS;
  picture->size.y = fmax(picture->size.y, corner.y + picture->graph.size.y * EDGE + RADIUS);
}

/* `caption` may be NULL. */
static void place_footnote(Picture *picture, const char *caption) {
  if (!caption) return;
  picture->size.x = fmax(picture->size.x, MARGIN + PROSE_WIDTH * text_width(caption, LONGEST_LINE));
  picture->size.y += LINE + 4;
}

static void place_all(Picture *picture) {
  place_matrix(picture);
  picture->has_graph = picture->lettered && picture->cls->targets.count <= MAX_VERTICES;
  if (picture->has_graph) place_graph(picture);
  Place *size = &picture->size;
  size->x = fmax(size->x, MARGIN + BOLD_WIDTH * text_width(picture->title, LONGEST_LINE));
  place_footnote(picture, picture->marks.cells_caption);
  place_footnote(picture, picture->marks.subclass_caption);
  *size = (Place){ceil(size->x + MARGIN), ceil(size->y + MARGIN)};
}

/* ---- The matrix */

static void draw_cell(const Picture *picture, size_t point, double top, bool label, bool marked) {
  static const char *const FILLS[2][2] = {{PALE, DARK}, {PALE_MARK, DARK_MARK}};
  double left = picture->left + picture->cell * (double)point;
  double side = picture->cell - 1;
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
    const char *style = "";
    if (!picture->upright_points) {
      at = (Place){6 - picture->top, at.x};
      style = " transform=\"rotate(-90)\" text-anchor=\"start\"";
    }
    Numeral room;
    draw_text(picture, at, style, point_name(picture, x, &room), LONGEST_NAME);
  }
}

static void draw_samples(const Picture *picture) {
  for (size_t i = 0; i < picture->marks.sample_count; i++) {
    Sample sample = picture->marks.samples[i].sample;
    double middle = picture->top + LETTERED_CELL * ((double)i + 0.5);
    draw_text(picture, (Place){picture->left - GAP, middle},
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
  double top = row_top(picture, index);
  double middle = top + picture->cell / 2;
  bool markable = index < marks->cells.count;
  for (size_t x = 0; x < cls->points; x++) {
    bool marked = markable && bit_get(rows_at(&marks->cells, index), x);
    draw_cell(picture, x, top, bit_get(rows_at(&cls->hypotheses, index), x), marked);
  }
  if (markable && marks->subclass && bit_get(marks->subclass, index))
    fprintf(picture->stream, "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"3\" fill=\"" DARK_MARK "\"/>\n",
            picture->left + picture->cell * (double)cls->points + GAP, middle);
  if (!picture->lettered) return;
  draw_text(picture, (Place){picture->left - GAP, middle}, " text-anchor=\"end\" fill=\"" GREY "\"",
            numeral_of(index + 1).text, NONE);
  if (dimsat_concept_name(picture->cls, index))
    draw_text(picture, (Place){picture->left - GAP - number_width(picture), middle},
              " text-anchor=\"end\"", dimsat_concept_name(picture->cls, index), LONGEST_NAME);
}

/* ---- The graph */

static Place vertex_place(const Picture *picture, size_t target) {
  Place place = picture->graph.places[target];
  return (Place){picture->graph_corner.x + place.x * EDGE,
                 picture->graph_corner.y + place.y * EDGE};
}

typedef void EdgeDrawer(const Picture *picture, Place from, Place to, size_t point);

static void draw_edge_line(const Picture *picture, Place from, Place to, size_t point) {
  (void)point;
  fprintf(picture->stream, "<path d=\"M%.0f %.0fL%.0f %.0f\" stroke=\"" GREY "\"/>\n", from.x,
          from.y, to.x, to.y);
}

static void draw_edge_name(const Picture *picture, Place from, Place to, size_t point) {
  Numeral room;
  const char *name = point_name(picture, point, &room);
  Place middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
  double width = text_width(name, LONGEST_EDGE_NAME) + 2;
  fprintf(picture->stream,
          "<rect x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"13\" fill=\"#fff\"/>\n",
          middle.x - width / 2, middle.y - 6, width);
  draw_text(picture, middle, " font-size=\"11\"", name, LONGEST_EDGE_NAME);
}

static void draw_edges(const Picture *picture, EdgeDrawer *draw) {
  for (size_t a = 0; a < picture->cls->targets.count; a++)
    for (size_t b = 0; b < a; b++) {
      size_t point = edge_point(picture->cls, a, b);
      if (point != NONE) draw(picture, vertex_place(picture, a), vertex_place(picture, b), point);
    }
}

static void draw_graph(const Picture *picture) {
  const Marks *marks = &picture->marks;
  draw_text(picture, (Place){picture->graph_corner.x - RADIUS, picture->top - 12},
            " text-anchor=\"start\" fill=\"" GREY "\"", "one-inclusion graph", NONE);
  draw_edges(picture, draw_edge_line);
  draw_edges(picture, draw_edge_name); /* over all the lines */
  for (size_t target = 0; target < picture->cls->targets.count; target++) {
    Place at = vertex_place(picture, target);
    bool marked = marks->subclass && bit_get(marks->subclass, target);
    fprintf(picture->stream,
            "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"%d\" fill=\"%s\" stroke=\"" DARK "\"/>\n", at.x,
            at.y, RADIUS, marked ? PALE_MARK : PALE);
    draw_text(picture, at, "", numeral_of(target + 1).text, NONE);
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
  const char *bottom_up[] = {picture->marks.subclass_caption, picture->marks.cells_caption};
  for (size_t i = 0; i < LENGTH(bottom_up); i++) {
    if (!bottom_up[i]) continue;
    draw_text(picture, at, " fill=\"" GREY "\"", bottom_up[i], LONGEST_LINE);
    at.y -= LINE;
  }
}

void svg_write(const Drawing *drawing, FILE *stream) {
  const Class *cls = drawing->cls;
  Picture *picture = &(Picture){.stream = stream,
                                .cls = cls,
                                .marks = drawing->marks,
                                .title = drawing->title,
                                .bounds = drawing->bounds};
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
