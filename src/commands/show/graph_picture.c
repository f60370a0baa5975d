/* Each name slides along its edge to a free place, and the graph grows until all have one. */
#include "commands/show/graph_picture.h"

#include "base/tuning/pictures.h"
#include <math.h>

enum { LONGEST_EDGE_NAME = 6 }; /* in letters */
enum { RADIUS = 13, NAME_HEIGHT = 13, CLEARANCE = 2 };

/* Along an edge from 0 to 1, the best first. */
static const double NAME_PLACES[] = {0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74};

static bool boxes_collide(PictureBox a, PictureBox b) {
  return fabs(a.middle.x - b.middle.x) < (a.size.x + b.size.x) / 2 + CLEARANCE &&
         fabs(a.middle.y - b.middle.y) < (a.size.y + b.size.y) / 2 + CLEARANCE;
}

static bool covers_vertex(const GraphPicture *graph, PictureBox box, size_t vertices) {
  for (size_t i = 0; i < vertices; i++)
    if (boxes_collide(box, (PictureBox){graph->vertices[i], {2 * RADIUS, 2 * RADIUS}})) return true;
  return false;
}

static bool covers_name(const GraphPicture *graph, PictureBox box, size_t edges) {
  for (size_t i = 0; i < edges; i++)
    if (graph->edges[i].is_named && boxes_collide(box, graph->edges[i].name)) return true;
  return false;
}

/* They meet unless one of the axes, or the edge's normal, parts them. */
static bool edge_crosses(const GraphPicture *graph, const DrawnEdge *edge, PictureBox box) {
  Place from = graph->vertices[edge->from], to = graph->vertices[edge->to];
  Place span = {to.x - from.x, to.y - from.y};
  PictureBox hull = {{(from.x + to.x) / 2, (from.y + to.y) / 2}, {fabs(span.x), fabs(span.y)}};
  double offset = span.x * (box.middle.y - from.y) - span.y * (box.middle.x - from.x);
  double reach = (fabs(span.x) * box.size.y + fabs(span.y) * box.size.x) / 2;
  return boxes_collide(hull, box) && fabs(offset) < reach;
}

static size_t count_crossings(const GraphPicture *graph, PictureBox box) {
  size_t crossings = 0;
  for (size_t i = 0; i < graph->edge_count; i++)
    crossings += edge_crosses(graph, &graph->edges[i], box);
  return crossings;
}

/* Of the free places, the one on the fewest edges leaves the least doubt about whose name it is. */
static void place_name(GraphPicture *graph, size_t index) {
  DrawnEdge *edge = &graph->edges[index];
  Place from = graph->vertices[edge->from], to = graph->vertices[edge->to];
  size_t fewest = NONE;
  for (size_t i = 0; i < LENGTH(NAME_PLACES); i++) {
    double along = NAME_PLACES[i];
    Place middle = {from.x + along * (to.x - from.x), from.y + along * (to.y - from.y)};
    PictureBox box = {middle, edge->name.size};
    if (covers_vertex(graph, box, graph->vertex_count) || covers_name(graph, box, index)) continue;
    size_t crossings = count_crossings(graph, box);
    if (crossings >= fewest) continue;
    fewest = crossings;
    edge->name = box;
  }
  edge->is_named = fewest != NONE;
}

/* Returns whether everything has room. */
static bool place_at_scale(GraphPicture *graph, const GraphLayout *layout, double scale) {
  bool has_room = true;
  for (size_t i = 0; i < graph->vertex_count; i++) {
    Place at = {RADIUS + layout->places[i].x * scale, RADIUS + layout->places[i].y * scale};
    graph->vertices[i] = at;
    has_room &= !covers_vertex(graph, (PictureBox){at, {2 * RADIUS, 2 * RADIUS}}, i);
  }
  for (size_t i = 0; i < graph->edge_count; i++) {
    place_name(graph, i);
    has_room &= graph->edges[i].is_named;
  }
  graph->size = (Place){layout->size.x * scale + 2 * RADIUS, layout->size.y * scale + 2 * RADIUS};
  return has_room;
}

static void add_edge(GraphPicture *graph, const Class *cls, DrawnEdge edge) {
  assert(graph->edge_count < MAX_DRAWN_EDGES);
  Numeral room;
  double width = text_width(drawn_point_name(cls, edge.point, &room), LONGEST_EDGE_NAME);
  edge.name.size = (Place){width + 2, NAME_HEIGHT};
  graph->edges[graph->edge_count++] = edge;
}

void graph_picture_place(const Class *cls, GraphPicture *out) {
  *out = (GraphPicture){.vertex_count = cls->targets.count};
  for (size_t a = 0; a < cls->targets.count; a++)
    for (size_t b = 0; b < a; b++) {
      size_t point = edge_point(cls, a, b);
      if (point != NONE) add_edge(out, cls, (DrawnEdge){.from = a, .to = b, .point = point});
    }
  GraphLayout layout = graph_layout(cls);
  for (int scale = SHORTEST_EDGE; scale <= LONGEST_EDGE; scale += EDGE_STEP)
    if (place_at_scale(out, &layout, scale)) return;
}

static Place shifted(Place place, Place by) { return (Place){place.x + by.x, place.y + by.y}; }

static void draw_name(const Class *cls, const DrawnEdge *edge, Place corner, Canvas canvas) {
  Place middle = shifted(edge->name.middle, corner), size = edge->name.size;
  canvas.pen->box(canvas.stream, shifted(middle, (Place){-size.x / 2, -size.y / 2}), size,
                  COLOUR_WHITE);
  Numeral room;
  canvas_text(canvas, middle, (Lettering){.small = true, .longest = LONGEST_EDGE_NAME},
              drawn_point_name(cls, edge->point, &room));
}

void graph_picture_draw(const GraphPicture *graph, const Drawing *drawing, Place corner,
                        Canvas canvas) {
  for (size_t i = 0; i < graph->edge_count; i++)
    canvas.pen->line(canvas.stream, shifted(graph->vertices[graph->edges[i].from], corner),
                     shifted(graph->vertices[graph->edges[i].to], corner), COLOUR_GREY);
  for (size_t i = 0; i < graph->edge_count; i++) /* over all the lines */
    if (graph->edges[i].is_named) draw_name(drawing->cls, &graph->edges[i], corner, canvas);
  for (size_t target = 0; target < graph->vertex_count; target++) {
    Place at = shifted(graph->vertices[target], corner);
    Colour fill = marks_have_dot(&drawing->marks, target) ? COLOUR_PALE_MARK : COLOUR_PALE;
    canvas.pen->disc(canvas.stream, at, RADIUS, fill, COLOUR_DARK);
    canvas_text(canvas, at, (Lettering){0}, numeral_of(target + 1).text);
  }
}
