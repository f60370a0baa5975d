/* The decision diagram of a class: the least automaton that reads a row's labels in a given order
 * of the points, and tells targets, other hypotheses and other rows apart.
 *
 * Layer i has a node for each set of ways in which the hypotheses go on after some labels on the
 * first i points. The *width* is the size of the largest layer. Paths, chains and unions of a few
 * intervals have a width that does not grow with the domain, in the right order. */
#ifndef DIMSAT_CLASS_DIAGRAM_H
#define DIMSAT_CLASS_DIAGRAM_H

#include "class/class.h"

typedef struct {
  size_t child[2]; /* by label: a node of the next layer, or NONE if no hypothesis goes on so */
  bool has_target; /* some target passes through */
} DiagramNode;

typedef VECTOR(DiagramNode) DiagramLayer;

typedef struct {
  const size_t *order; /* layer i reads the point order[i] */
  /* One more than there are points. The first holds the root. The last has no children, and holds a
   * node for the targets, and one for the other listed hypotheses if there are any. */
  DiagramLayer *layers;
  size_t width; /* NONE if it is past the limit, and then the layers are of no use */
} Diagram;

/* An order in which neighbouring points are labelled alike, or oppositely, by most of the rows. It
 * is a heuristic, which finds the line or circle that a class lives on, whatever the given order
 * and flips. It takes n^2 K / 128 steps; where that is over a second's worth, it keeps the given
 * order. */
Status order_by_likeness(Arena *arena, const Rows *rows, size_t **out);
/* Improves an order for sparse rows, such as the edges or neighbourhoods of a tree or a strip, on
 * which likeness says too little. For other rows, and for thousands of points, it does nothing. */
Status order_reduce_cuts(Run *run, const Rows *rows, size_t *order);
/* Gives up as soon as a layer has over `most_width` nodes, which on a class without structure is
 * after a few passes over the rows. */
Status diagram_build(Arena *arena, const Class *cls, const size_t *order, size_t most_width,
                     Diagram *out);

#endif
