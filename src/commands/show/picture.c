/* Each sample and concept is a tile of cells: a row of the matrix, or for a grid family a copy of
 * the grid. Tiles come in three bands: the samples, the targets, and the rest of H. Everything is
 * placed first, since the size of the picture opens the file. */
#include "commands/show/drawing.h"

#include "commands/show/graph_picture.h"
#include <math.h>

/* Past this many labels the digits and names are left out, and the cells shrink. */
enum { MAX_LETTERED_CELLS = 1 << 14 };
/* To suit a font of 13 pixels. GAP is the room between a text and what it names. */
enum { MARGIN = 20, LINE = 20, GAP = 10, SWATCH = 12, DOT = 3 };
enum { LETTERED_CELL = 24, GRID_CELL = 16, PLAIN_CELL = 6 };
/* Grids wrap at about the width of a page's text, or later if that makes the picture square. */
enum { PAGE_WIDTH = 560 };
/* Bold letters are wider than LETTER_WIDTH, and those of a sentence are narrower on average. */
static const double BOLD_WIDTH = 1.1, PROSE_WIDTH = 0.9;

static const char GRAPH_TITLE[] = "one-inclusion graph";
/* By whether the cell is marked, and then by its label. */
static const Colour FILLS[2][2] = {{COLOUR_PALE, COLOUR_DARK},
                                   {COLOUR_PALE_MARK, COLOUR_DARK_MARK}};
static const char *const FILL_MEANINGS[2][2] = {{"label 0", "label 1"}, {"marked 0", "marked 1"}};
enum { KEY_ENTRY_WIDTH = 100 }; /* a swatch and the longest of these */

typedef struct {
  const Drawing *drawing;
  const Class *cls;
  Canvas canvas;
  bool is_grid, lettered, has_graph, upright_points;
  size_t targets;            /* among the rows shown */
  size_t tile_columns;       /* cells across a tile */
  size_t tiles_across;       /* in a line of a band */
  double cell;               /* the side of one */
  Place pitch, sample_pitch; /* from a tile to the next */
  double left;               /* of the tiles */
  double samples_top, targets_top, others_top, notes_top;
  Place graph_corner, size;
  GraphPicture graph;
} Picture;

/* ---- Where things go */

static double number_width(const Picture *picture) {
  return text_width(numeral_of(picture->cls->hypotheses.count).text, NONE) + LETTER_WIDTH;
}

static double tile_names_width(const Picture *picture) {
  const Drawing *drawing = picture->drawing;
  double width = 0;
  for (size_t i = 0; picture->lettered && i < drawing->rows.count; i++) {
    const char *name = dimsat_concept_name(picture->cls, drawing->rows.at[i]);
    width = fmax(width, number_width(picture) + text_width(name, LONGEST_DRAWN_NAME));
  }
  return width;
}

static double sample_names_width(const Marks *marks) {
  double width = 0;
  for (size_t i = 0; i < marks->sample_count; i++)
    width = fmax(width, text_width(marks->samples[i].name, NONE));
  return width;
}

static double point_names_width(const Picture *picture) {
  double width = 0;
  Numeral room;
  for (size_t x = 0; picture->lettered && x < picture->cls->points; x++)
    width = fmax(width, text_width(drawn_point_name(picture->cls, x, &room), LONGEST_DRAWN_NAME));
  return width;
}

/* Names stand to the left of the rows. Returns the height of those above the columns. */
static double shape_rows(Picture *picture) {
  picture->cell = picture->lettered ? LETTERED_CELL : PLAIN_CELL;
  picture->tile_columns = picture->cls->points;
  picture->tiles_across = 1;
  picture->pitch = (Place){picture->cell * (double)picture->cls->points, picture->cell};
  picture->sample_pitch = (Place){picture->pitch.x, LETTERED_CELL};
  double names = fmax(tile_names_width(picture), sample_names_width(&picture->drawing->marks));
  picture->left = round(MARGIN + names + GAP);
  double names_width = point_names_width(picture);
  picture->upright_points = names_width < 3 * LETTER_WIDTH; /* three are wider than a cell */
  return picture->upright_points ? LINE : names_width + 6;
}

/* Names stand above the grids. Returns the height of a name. */
static double shape_grids(Picture *picture) {
  const Drawing *drawing = picture->drawing;
  picture->cell = picture->lettered ? GRID_CELL : PLAIN_CELL;
  picture->tile_columns = drawing->grid_side;
  double side = picture->cell * (double)drawing->grid_side;
  double width = round(fmax(side, tile_names_width(picture)) + picture->cell);
  picture->pitch = (Place){width, side + (picture->lettered ? LINE + 6 : PLAIN_CELL)};
  picture->sample_pitch =
      (Place){round(fmax(width, sample_names_width(&drawing->marks) + GAP)), side + LINE + 6};
  double across = fmax(PAGE_WIDTH / width, sqrt((double)drawing->rows.count));
  picture->tiles_across = MAX((size_t)across, LENGTH(drawing->marks.samples));
  picture->left = MARGIN;
  return LINE;
}

static double band_height(const Picture *picture, size_t tiles, Place pitch) {
  return ceil((double)tiles / (double)picture->tiles_across) * pitch.y;
}

static void place_tiles(Picture *picture) {
  const Drawing *drawing = picture->drawing;
  size_t samples = drawing->marks.sample_count, others = drawing->rows.count - picture->targets;
  double names_height = picture->is_grid ? shape_grids(picture) : shape_rows(picture);
  picture->samples_top = round(MARGIN + (drawing->bounds ? 3 : 2) * LINE + names_height);
  picture->targets_top = picture->samples_top;
  if (samples) picture->targets_top += band_height(picture, samples, picture->sample_pitch) + 8;
  double bottom = picture->targets_top + band_height(picture, picture->targets, picture->pitch);
  picture->others_top = bottom + LINE + 6;
  if (others) bottom = picture->others_top + band_height(picture, others, picture->pitch);
  double rows_width = (double)MIN(picture->tiles_across, drawing->rows.count) * picture->pitch.x;
  double samples_width = (double)MIN(picture->tiles_across, samples) * picture->sample_pitch.x;
  picture->size = (Place){picture->left + fmax(rows_width, samples_width) + MARGIN, bottom};
}

static void place_graph(Picture *picture) {
  graph_picture_place(picture->cls, &picture->graph);
  Place corner = {picture->size.x + 2 * MARGIN, picture->samples_top + 8};
  picture->graph_corner = corner;
  picture->size.x = corner.x + fmax(picture->graph.size.x, text_width(GRAPH_TITLE, NONE));
  picture->size.y = fmax(picture->size.y, corner.y + picture->graph.size.y);
}

/* `caption` may be NULL. */
static void place_note(Picture *picture, const char *caption) {
  if (!caption) return;
  double width = PROSE_WIDTH * text_width(caption, LONGEST_CAPTION);
  picture->size.x = fmax(picture->size.x, MARGIN + width);
  picture->size.y += LINE;
}

/* The marked colours are in the key only if the picture may have them. */
static size_t key_entries(const Marks *marks) { return marks->cells_caption ? 4 : 2; }

static void place_all(Picture *picture) {
  const Drawing *drawing = picture->drawing;
  const Class *cls = picture->cls;
  picture->is_grid = drawing->grid_side > 0;
  picture->lettered = cls->points * drawing->rows.count <= MAX_LETTERED_CELLS;
  picture->targets = drawing->is_whole ? cls->targets.count : drawing->rows.count;
  picture->has_graph = drawing->is_whole && picture->lettered && picture->targets <= MAX_VERTICES;
  place_tiles(picture);
  if (picture->has_graph) place_graph(picture);
  Place *size = &picture->size;
  double title_width =
      fmax(text_width(drawing->title, LONGEST_CAPTION), text_width(drawing->bounds, NONE));
  size->x = fmax(size->x, MARGIN + BOLD_WIDTH * title_width);
  size->x = fmax(size->x, MARGIN + KEY_ENTRY_WIDTH * (double)key_entries(&drawing->marks));
  picture->notes_top = round(size->y + GAP);
  size->y = picture->notes_top + LINE;
  place_note(picture, drawing->marks.cells_caption);
  place_note(picture, drawing->marks.subclass_caption);
  *size = (Place){ceil(size->x + MARGIN), ceil(size->y + MARGIN)};
}

static Place tile_corner(const Picture *picture, double top, Place pitch, size_t tile) {
  size_t line = tile / picture->tiles_across, place = tile % picture->tiles_across;
  return (Place){picture->left + pitch.x * (double)place, top + pitch.y * (double)line};
}

static Place cell_corner(const Picture *picture, Place tile, size_t point) {
  size_t row = point / picture->tile_columns, column = point % picture->tile_columns;
  return (Place){tile.x + picture->cell * (double)column, tile.y + picture->cell * (double)row};
}

/* ---- The tiles */

static void write_in_cell(const Picture *picture, Place corner, Colour colour, const char *text) {
  double half = (picture->cell - 1) / 2;
  canvas_text(picture->canvas, (Place){corner.x + half, corner.y + half},
              (Lettering){.colour = colour}, text);
}

static void draw_cell(const Picture *picture, Place corner, bool label, bool marked) {
  Canvas canvas = picture->canvas;
  Place size = {picture->cell - 1, picture->cell - 1};
  canvas.pen->box(canvas.stream, corner, size, FILLS[marked][label]);
  if (picture->lettered && !picture->is_grid)
    write_in_cell(picture, corner, label ? COLOUR_WHITE : COLOUR_INK, label ? "1" : "0");
}

/* `indent` is the room that a number takes, nearer to the tile's corner. */
static void draw_tile_name(const Picture *picture, Place tile, double indent, Colour colour,
                           const char *name) {
  Lettering style = {.anchor = picture->is_grid ? ANCHOR_START : ANCHOR_END,
                     .colour = colour,
                     .longest = LONGEST_DRAWN_NAME};
  Place above = {tile.x + indent, tile.y - GAP};
  Place beside = {tile.x - GAP - indent, tile.y + picture->cell / 2};
  canvas_text(picture->canvas, picture->is_grid ? above : beside, style, name);
}

static void draw_point_names(const Picture *picture) {
  for (size_t x = 0; x < picture->cls->points; x++) {
    Place at = {picture->left + picture->cell * ((double)x + 0.5), picture->samples_top - 12};
    Lettering style = {.longest = LONGEST_DRAWN_NAME};
    if (!picture->upright_points) {
      at.y = picture->samples_top - 6;
      style.upwards = true;
      style.anchor = ANCHOR_START;
    }
    Numeral room;
    canvas_text(picture->canvas, at, style, drawn_point_name(picture->cls, x, &room));
  }
}

static void draw_sample(const Picture *picture, size_t place) {
  NamedSample named = picture->drawing->marks.samples[place];
  Place tile = tile_corner(picture, picture->samples_top, picture->sample_pitch, place);
  draw_tile_name(picture, tile, 0, COLOUR_DARK_MARK, named.name);
  for (size_t x = 0; x < picture->cls->points; x++) {
    Place corner = cell_corner(picture, tile, x);
    if (bit_get(named.sample.support, x))
      draw_cell(picture, corner, bit_get(named.sample.labels, x), true);
    else if (picture->lettered)
      write_in_cell(picture, (Place){corner.x, corner.y + 2}, COLOUR_GREY, "*");
  }
}

static void draw_dot(const Picture *picture, Place tile) {
  Canvas canvas = picture->canvas;
  double right = tile.x + picture->cell * (double)picture->tile_columns;
  Place at = {right + (picture->is_grid ? DOT : GAP), tile.y + picture->cell / 2};
  canvas.pen->disc(canvas.stream, at, DOT, COLOUR_DARK_MARK, COLOUR_WHITE);
}

static void draw_concept(const Picture *picture, size_t place) {
  const Class *cls = picture->cls;
  const Marks *marks = &picture->drawing->marks;
  size_t index = picture->drawing->rows.at[place];
  Place tile =
      place < picture->targets
          ? tile_corner(picture, picture->targets_top, picture->pitch, place)
          : tile_corner(picture, picture->others_top, picture->pitch, place - picture->targets);
  for (size_t x = 0; x < cls->points; x++)
    draw_cell(picture, cell_corner(picture, tile, x), bit_get(rows_at(&cls->hypotheses, index), x),
              marks_have_cell(marks, index, x));
  if (marks_have_dot(marks, index)) draw_dot(picture, tile);
  if (!picture->lettered) return;
  draw_tile_name(picture, tile, 0, COLOUR_GREY, numeral_of(index + 1).text);
  const char *name = dimsat_concept_name(cls, index);
  if (name) draw_tile_name(picture, tile, number_width(picture), COLOUR_INK, name);
}

/* ---- The whole */

static void draw_note(const Picture *picture, Place at, const char *text) {
  Lettering style = {.anchor = ANCHOR_START, .colour = COLOUR_GREY, .longest = LONGEST_CAPTION};
  canvas_text(picture->canvas, at, style, text);
}

static void draw_headings(const Picture *picture) {
  const Drawing *drawing = picture->drawing;
  Lettering style = {.anchor = ANCHOR_START, .bold = true, .longest = LONGEST_CAPTION};
  canvas_text(picture->canvas, (Place){MARGIN, MARGIN + 6}, style, drawing->title);
  style.colour = COLOUR_DARK_MARK;
  if (drawing->bounds)
    canvas_text(picture->canvas, (Place){MARGIN, MARGIN + 8 + LINE}, style, drawing->bounds);
  double names_height = picture->is_grid && picture->lettered ? LINE : 0;
  if (drawing->rows.count > picture->targets)
    draw_note(picture, (Place){picture->left, picture->others_top - names_height - 11}, "H, not C");
  if (picture->has_graph)
    draw_note(picture, (Place){picture->graph_corner.x, picture->samples_top - 12}, GRAPH_TITLE);
}

static void draw_key(const Picture *picture) {
  const Marks *marks = &picture->drawing->marks;
  Canvas canvas = picture->canvas;
  Place at = {MARGIN, picture->notes_top + LINE / 2.0};
  for (size_t i = 0; i < key_entries(marks); i++) {
    size_t marked = i / 2, label = i % 2;
    double left = at.x + KEY_ENTRY_WIDTH * (double)i;
    canvas.pen->box(canvas.stream, (Place){left, at.y - SWATCH / 2.0}, (Place){SWATCH, SWATCH},
                    FILLS[marked][label]);
    draw_note(picture, (Place){left + SWATCH + 6, at.y}, FILL_MEANINGS[marked][label]);
  }
  const char *const captions[] = {marks->cells_caption, marks->subclass_caption};
  for (size_t i = 0; i < LENGTH(captions); i++) {
    if (!captions[i]) continue;
    at.y += LINE;
    draw_note(picture, at, captions[i]);
  }
}

void picture_write(const Drawing *drawing, Canvas canvas) {
  Picture *picture = &(Picture){.drawing = drawing, .cls = drawing->cls, .canvas = canvas};
  place_all(picture);
  canvas.pen->open(canvas.stream, picture->size);
  draw_headings(picture);
  if (picture->lettered && !picture->is_grid) draw_point_names(picture);
  for (size_t i = 0; i < drawing->marks.sample_count; i++) draw_sample(picture, i);
  for (size_t i = 0; i < drawing->rows.count && !ferror(canvas.stream); i++)
    draw_concept(picture, i);
  if (picture->has_graph)
    graph_picture_draw(&picture->graph, drawing, picture->graph_corner, canvas);
  draw_key(picture);
  canvas.pen->close(canvas.stream);
}
