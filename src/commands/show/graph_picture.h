/* The one-inclusion graph in pixels, with a name on each edge where it covers no other name and no
 * vertex. */
#ifndef DIMSAT_COMMANDS_SHOW_GRAPH_PICTURE_H
#define DIMSAT_COMMANDS_SHOW_GRAPH_PICTURE_H

#include "commands/show/drawing.h"
#include "commands/show/graph.h"

/* A class of m targets has at most m log2(m) / 2 edges. */
enum { MAX_DRAWN_EDGES = MAX_VERTICES * 5 / 2 };

typedef struct {
  Place middle, size;
} PictureBox;

typedef struct {
  size_t from, to, point;
  PictureBox name;
  bool is_named; /* false if there is no room at any scale */
} DrawnEdge;

typedef struct {
  Place vertices[MAX_VERTICES];
  size_t vertex_count;
  DrawnEdge edges[MAX_DRAWN_EDGES];
  size_t edge_count;
  Place size;
} GraphPicture;

/* For at most MAX_VERTICES targets. */
void graph_picture_place(const Class *cls, GraphPicture *out);
void graph_picture_draw(const GraphPicture *graph, const Drawing *drawing, Place corner,
                        Canvas canvas);

#endif
