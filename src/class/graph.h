/* Automorphisms of a coloured graph whose first vertices are the examples. The only use of nauty.
 */
#ifndef DIMSAT_CLASS_GRAPH_H
#define DIMSAT_CLASS_GRAPH_H

#include "class/symmetry.h"

typedef struct {
  int from, to;
} Edge;

typedef struct {
  VECTOR(Word) colours; /* by vertex */
  VECTOR(Edge) edges;   /* each once */
} Graph;

/* Generators of the automorphisms, as they act on the first `out->group.degree` vertices. Gives up
 * at the clock reading `deadline`, or when the generators fill too much memory. */
Status graph_automorphisms(Arena *arena, const Graph *graph, double deadline, Symmetry *out);

#endif
