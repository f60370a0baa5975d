/* Automorphisms of a coloured graph whose first vertices are the examples, by Traces (McKay and
 * Piperno). This is the only use of nauty. */
#ifndef DIMSAT_CLASS_AUTOMORPHISMS_H
#define DIMSAT_CLASS_AUTOMORPHISMS_H

#include "class/symmetry.h"

typedef struct {
  int from, to;
} ColouredGraphEdge;

typedef struct {
  VECTOR(Word) colours;            /* by vertex */
  VECTOR(ColouredGraphEdge) edges; /* each once */
} ColouredGraph;

/* Adds generators of the automorphisms to `out->group`, as they act on its first `degree` vertices,
 * which are kept apart from the others whatever their colours. Gives up at the clock reading
 * `deadline`, or when the generators fill too much memory, and then `out` is not complete. */
Status graph_automorphisms(Arena *arena, const ColouredGraph *graph, double deadline,
                           SymmetryGroup *out);

/* Its first `examples` vertices in an order that isomorphic graphs share. */
Status graph_canonical_order(Arena *arena, const ColouredGraph *graph, size_t examples,
                             Example *order);

/* "nauty 2.8.6 (64 bits)". The generators depend on the version. */
const char *automorphisms_library(void);

#endif
