/* A drawing of the one-inclusion graph, which joins the targets that differ in one point. */
#ifndef DIMSAT_COMMANDS_SHOW_GRAPH_H
#define DIMSAT_COMMANDS_SHOW_GRAPH_H

#include "class/class.h"
#include "class/neighbours.h"
#include "commands/show/canvas.h"

enum { MAX_VERTICES = 32 }; /* a larger graph is a tangle on a page */

/* In units of an edge's ideal length, from (0, 0) to `size`. */
typedef struct {
  Place places[MAX_VERTICES];
  Place size;
} GraphLayout;

/* The only point in which two targets differ, or NONE. */
static inline size_t edge_point(const Class *cls, size_t a, size_t b) {
  return neighbour_point(rows_at(&cls->targets, a), rows_at(&cls->targets, b), cls->words);
}
/* For at most MAX_VERTICES targets. */
GraphLayout graph_layout(const Class *cls);

#endif
