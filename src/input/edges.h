/* Reading a graph into a description: edge by edge, or from an edge list as networkx, pandas, SNAP,
 * KONECT, PACE, DIMACS and Matrix Market write it, or from graph6 or sparse6. The ends of the edges
 * are indices of mentions until edges_finish. */
#ifndef DIMSAT_INPUT_EDGES_H
#define DIMSAT_INPUT_EDGES_H

#include "input/mentions.h"
#include "input/text/cells.h"

typedef struct {
  Description *description;
  Mentions vertices;
  VECTOR(VertexPair) edges; /* in the description's arena */
  TextCells cells;
} EdgeReader;

static inline EdgeReader edge_reader_new(Arena *scratch, Description *description) {
  return (EdgeReader){
      .description = description, .vertices.arena = scratch, .cells.arena = scratch};
}

/* Between two indices of mentions. */
static inline Status edges_add(EdgeReader *reader, uint32_t from, uint32_t to) {
  return PUSH(&reader->description->arena, reader->edges, (VertexPair){from, to});
}
/* From a record that is two vertices and nothing else. */
Status edges_add_pair(EdgeReader *reader, Record record);

/* These two blame the file themselves. The source starts after `lines_before` of its lines, and
 * `line` is for a fault of the whole graph. */
Status edges_read(EdgeReader *reader, Source *source, size_t lines_before);
Status edges_finish(EdgeReader *reader, const char *path, size_t line);

#endif
